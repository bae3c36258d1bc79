#include <cmath>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "eyas/identify/logs/flight_set.h"
#include "eyas/identify/spec.h"
#include "eyas/identify/starting_spec.h"
#include "support/support.h"

namespace eyas {
namespace {

using Row = std::map<std::string, double>;
using Edit = std::function<void(Row&)>;

constexpr double rate_hz = 40;
constexpr double yaw_radps = 0.9;

/// A banked, climbing turn.
BodyState helix(double time_s) {
  const double yaw = yaw_radps * time_s;
  const Quaterniond attitude(rotation_from_rpy(0.3, -0.2, yaw));
  const Vector3d velocity = yaw_radps * Vector3d(std::cos(yaw), std::sin(yaw), 0.4);
  return {{std::sin(yaw), -std::cos(yaw), 0.4 * yaw},
          attitude,
          attitude.conjugate() * velocity,
          attitude.conjugate() * Vector3d(0, 0, yaw_radps)};
}

void put(Row& row, const std::string& prefix, const Vector3d& vector) {
  for (int i = 0; i < 3; ++i) row[prefix + "xyz"[i]] = vector[i];
}

Edit scale(const std::vector<std::string>& columns, double factor) {
  return [=](Row& row) {
    for (const std::string& column : columns) row[column] *= factor;
  };
}

class Logs : public testing::Test {
 protected:
  static constexpr auto timed = "time: {column: t}\ncolumns.position: [px, py, pz]\n";
  static constexpr auto rpy = "columns.rpy: [ex, ey, ez]\n";
  static constexpr auto motion =
      "columns: {velocity_body: [vx, vy, vz], rates_body: [wx, wy, wz], inputs: {push: u}}\n";
  const std::string full = std::string(timed) + rpy + motion;

  /// Ten seconds of the helix. `edit` may clear a row to drop it.
  fs::path write_log(const Edit& edit) const {
    std::string text;
    for (int k = 0; k <= 10 * rate_hz; ++k) {
      const BodyState body = helix(k / rate_hz);
      Row row{{"t", k / rate_hz}, {"u", k / 10}, {"qw", body.world_from_body.w()}};
      put(row, "p", body.position_world);
      put(row, "e", {0.3, -0.2, yaw_radps * k / rate_hz});
      put(row, "q", body.world_from_body.vec());
      put(row, "v", body.velocity_body);
      put(row, "world_v", body.world_from_body * body.velocity_body);
      put(row, "w", body.rates_body);
      if (k == 0) text = fmt::format("{}\n", fmt::join(std::views::keys(row), ","));
      if (edit) edit(row);
      if (!row.empty()) text += fmt::format("{}\n", fmt::join(std::views::values(row), ","));
    }
    return scratch.write("log.csv", text);
  }

  FlightSet read_spec_text(const std::string& text) const {
    const Spec spec = read_spec(scratch.write("spec.yaml", text), {}, {});
    return read_flights(spec.train, spec.layout, spec.step_s);
  }

  FlightSet read(const std::string& layout, const Edit& edit = {}) const {
    write_log(edit);
    return read_spec_text("robot: none\ntrain: [log.csv]\n" + layout);
  }

  FlightSet read_by_starting_spec(const fs::path& log, const std::string& more = "") const {
    return read_spec_text(starting_spec(log, summarise_log(log)) + more);
  }

  std::string refused(const std::string& layout, const Edit& edit = {}) const {
    return refusal([&] { read(layout, edit); });
  }

  /// The largest error of any state, against the helix.
  static double worst_error(const FlightSet& set) {
    double worst = 0;
    for (const Flight& flight : set.flights) {
      for (Index k = 0; k < flight.states.cols(); ++k) {
        const BodyState truth = helix(flight.start_s + double(k) * flight.sample_s);
        worst = std::max(worst, StateSpace().error(truth.vector(), flight.states.col(k)).norm());
      }
    }
    return worst;
  }

  Scratch scratch;
};

TEST_F(Logs, EveryWayToLogAFlightGivesTheSameStates) {
  const auto wrap_yaw = [](Row& row) { row["ez"] = wrap_angle(row["ez"]); };
  const auto flip_quaternion = [](Row& row) {
    scale({"qx", "qy", "qz", "qw"}, std::fmod(row["u"], 2) == 0 ? 1 : -1)(row);
  };
  const auto other_units = [](Row& row) {
    scale({"t", "px", "py", "pz", "vx", "vy", "vz"}, 1000)(row);
    scale({"ex", "ey", "ez", "wx", "wy", "wz"}, degrees(1))(row);
  };
  const auto ned = [](Row& row) {
    std::swap(row["px"], row["py"]);
    scale({"pz", "ey", "ez", "vy", "vz", "wy", "wz"}, -1)(row);
    row["ez"] += pi / 2;
  };
  const std::string start = timed;
  const std::vector<std::pair<std::string, Edit>> cases{
      {full, {}},
      {full, wrap_yaw},
      {full, [](Row& row) { row["t"] += 1.8e9; }},
      {full + "world_frame: ned", ned},
      {full + "time.unit: ms\nunits: {position: mm, velocity: mm/s, rpy: deg, rates: deg/s}",
       other_units},
      {start + motion + "columns.quaternion_wxyz: [qw, qx, qy, qz]", flip_quaternion},
      {start + rpy +
           "columns: {velocity_world: [world_vx, world_vy, world_vz], rates_body: [wx, wy, wz]}",
       {}},
  };
  for (const auto& [layout, edit] : cases) {
    const FlightSet set = read(layout, edit);
    ASSERT_EQ(set.flights.size(), 1) << layout;
    EXPECT_EQ(set.flights[0].steps(), 40) << layout;
    EXPECT_LT(worst_error(set), 1e-6) << layout;
  }
}

TEST_F(Logs, VelocitiesAreDerivedFromPoses) {
  const FlightSet set = read(std::string(timed) + rpy);
  EXPECT_EQ(set.flights[0].steps(), 39);
  EXPECT_LT(worst_error(set), 1e-3);
}

TEST_F(Logs, ASlowerCommandIsHeldBetweenItsSamples) {
  const FlightSet set = read(full + "units.push: 0.5", [](Row& row) {
    if (std::lround(row["t"] * rate_hz) % 10 != 0) row["u"] = NAN;
  });
  ASSERT_EQ(set.flights.size(), 1);
  EXPECT_NEAR(set.flights[0].inputs(0, 39), 1.5, 1e-9);
  EXPECT_NEAR(set.flights[0].inputs(0, 40), 2, 1e-9);
}

TEST_F(Logs, AWildTimeIsNotBridgedWithEndlessSamples) {
  const auto jump = [](Row& row) { row["t"] += row["t"] > 9 ? 1e5 : 0; };
  EXPECT_THAT(refusal([&] { read(full + "max_gap_s: 1e6", jump); }), HasSubstr("lower max_gap_s"));
}

TEST_F(Logs, NoFlightSpansAGapAndWhatIsLeftOutIsCounted) {
  const auto damage = [](Row& row) {
    if (row["t"] == 2) row["py"] = NAN;
    if (row["t"] > 5 && row["t"] < 6) row.clear();
  };
  const FlightSet set = read(full, damage);
  EXPECT_EQ(set.flights.size(), 3);
  EXPECT_EQ(set.gaps, 2);
  EXPECT_EQ(set.empty_samples, 1);
  EXPECT_EQ(set.steps_left_out, 6);
  EXPECT_LT(worst_error(set), 1e-6);
  EXPECT_EQ(read(full + "max_gap_s: 0.1", damage).gaps, 1);
  EXPECT_EQ(step_count(whole(read(full + "min_height_m: 1.79").flights)), 20);
}

TEST_F(Logs, JitterIsNotAGap) {
  const auto jitter = [](Row& row) { row["t"] += 0.008 * std::sin(1e4 * row["t"] * row["t"]); };
  EXPECT_EQ(read(full, jitter).gaps, 0);
}

TEST_F(Logs, WrongUnitsFramesAndSignsAreRefusedWithTheLikelyCause) {
  const std::string start = std::string(timed) + rpy;
  EXPECT_THAT(refused(full, scale({"ex", "ey", "ez"}, degrees(1))), HasSubstr("likely degrees"));
  EXPECT_THAT(refused(start, scale({"ez"}, degrees(1))), HasSubstr("likely degrees"));
  EXPECT_THAT(refused(full, scale({"wx", "wy", "wz"}, degrees(1))), HasSubstr("in degrees"));
  EXPECT_THAT(refused(full, scale({"px", "py", "pz"}, 1000)), HasSubstr("0.001 times"));
  EXPECT_THAT(refused(full, scale({"vz"}, -1)),
              AllOf(HasSubstr("log.csv"), HasSubstr("sign of vz is")));
  EXPECT_THAT(refused(start + "columns.velocity_world: [vx, vy, vz]"), HasSubstr("the body frame"));
  EXPECT_THAT(refused(start + "columns.velocity_body: [world_vx, world_vy, world_vz]"),
              HasSubstr("the world frame"));
  EXPECT_THAT(refused(timed + std::string(motion) + "columns.quaternion_xyzw: [qw, qx, qy, qz]"),
              HasSubstr("disagree"));
}

TEST_F(Logs, WrongTimesAreRefused) {
  EXPECT_THAT(refused(full, [](Row& row) { row["t"] = std::fmod(row["t"], 5); }),
              HasSubstr("log.csv:202: time runs backwards"));
  EXPECT_THAT(refused(full, scale({"t"}, 1000)), HasSubstr("time.unit"));
  EXPECT_THAT(refused("columns.position: [px, py, pz]\n"), HasSubstr("time.rate_hz"));
}

TEST_F(Logs, AFaultySpecIsRefusedByName) {
  EXPECT_THAT(refused(timed), HasSubstr("no attitude"));
  EXPECT_THAT(refused(full + "step: 1"), AllOf(HasSubstr("spec.yaml:7"), HasSubstr("'step_s'")));
  EXPECT_THAT(refused(full + "step_s: 0.1"), HasSubstr("not a multiple"));
  EXPECT_THAT(refused(full + "test: [./log.csv]"), HasSubstr("listed twice"));
  EXPECT_THAT(refused(full + "units.push: furlongs"), HasSubstr("units.push"));
  EXPECT_THAT(refused(full + "columns.quaternion_xyzw: [qx, qy, qz, qw]"), HasSubstr("not both"));
}

TEST_F(Logs, TheStartingSpecOfATableReadsIt) {
  const fs::path log = write_log(
      [](Row& row) { put(row, "v", {row["world_vx"], row["world_vy"], row["world_vz"]}); });
  EXPECT_LT(worst_error(read_by_starting_spec(log)), 1e-6);
}

TEST_F(Logs, StandardTopicsNeedOnlyTheirNames) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto seconds = [](const FlightSet& set) { return step_count(whole(set.flights)) / 4; };
  EXPECT_GT(seconds(read_by_starting_spec(shared_data("logs/ros1/husky_odom_imu_gps_bz2.bag"))),
            380);
  // Its poses are stamped in whole seconds.
  const fs::path poses = shared_data("logs/ros1/turtlebot3_pose_path.bag");
  EXPECT_GT(read_by_starting_spec(poses, "step_s: 1\nhorizons_s: [1]").flights[0].steps(), 60);

  const FlightSet px4 = read_by_starting_spec(shared_data("logs/ulog/sample_log_small.ulg"));
  EXPECT_GE(seconds(px4), 5);
  EXPECT_THAT(px4.warnings, testing::Contains(HasSubstr("vz"))) << "its estimator has not settled";
  const BodyState standing = BodyState::from(px4.flights[0].states.data());
  EXPECT_GT((standing.world_from_body * Vector3d::UnitZ()).z(), 0.9);
}

}  // namespace
}  // namespace eyas
