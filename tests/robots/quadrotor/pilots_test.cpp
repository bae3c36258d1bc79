#include "eyas/robots/quadrotor/experts/pilots.h"

#include <nlohmann/json.hpp>

#include "eyas/robots/quadrotor/agreement.h"
#include "eyas/robots/quadrotor/quadrotor.h"
#include "support/support.h"

namespace eyas::quadrotor {
namespace {

/// A short flight with a trunk in the way.
class Pilots : public testing::Test {
 protected:
  std::unique_ptr<Robot> robot_with(const std::vector<std::string>& assignments) const {
    auto robot = make_robot();
    const Options options = Options::of(*robot);
    options.apply(parse_setting("world=" + world_.string(), "test"));
    for (const std::string& text : assignments) options.apply(parse_setting(text, "test"));
    robot->prepare();
    return robot;
  }

  Outcome fly(const std::string& pilot, const std::vector<std::string>& assignments) const {
    const auto robot = robot_with(assignments);
    return evaluate(*robot->task(), robot->pilots().at(pilot), {}, 1).outcomes[0];
  }

 private:
  Scratch scratch_;
  fs::path world_ = scratch_.write("trunk.yaml", R"(
start: [0, 0, 1.5]
goal: [12, 0, 1.5]
bounds: {min: [-3, -8, 0], max: [16, 8, 4]}
cylinders:
  - {center: [6, 0.1, 4], radius: 0.5, height: 8}
)");
};

TEST_F(Pilots, ExpertsPassInEveryEncodingAndBlindDoesNot) {
  for (const std::string& name : Encoding::names()) {
    const std::string action = "onboard.action=" + name;
    EXPECT_EQ(fly("blind", {action}).name, "collision") << name;
    for (const char* expert : {"lattice", "kinodynamic"}) {
      const Outcome outcome = fly(expert, {action});
      ASSERT_EQ(outcome.name, "success") << expert << ' ' << name;
      EXPECT_NEAR(outcome.figures.at("cruise_speed_mps"), 3, 0.45) << expert << ' ' << name;
    }
  }
}

TEST_F(Pilots, KinodynamicKnowsOnlyWhatItSeesUnlessGivenTheScene) {
  EXPECT_EQ(fly("kinodynamic", {"kinodynamic.range_m=1", "camera.min_range_m=2"}).name,
            "collision");
  EXPECT_EQ(fly("kinodynamic", {"kinodynamic.map=scene", "camera.min_range_m=2"}).name, "success");
}

TEST_F(Pilots, KinodynamicBacksOutOfAPocket) {
  const Scratch scratch;
  const fs::path pocket = scratch.write("pocket.yaml", R"(
start: [0, 0, 1.5]
goal: [12, 0, 1.5]
bounds: {min: [-5, -8, 0], max: [16, 8, 4]}
boxes:
  - {center: [3, 0, 2], size: [0.3, 4, 8]}
  - {center: [2, 2, 2], size: [2, 0.3, 8]}
  - {center: [2, -2, 2], size: [2, 0.3, 8]}
)");
  const Outcome outcome =
      fly("kinodynamic", {"world=" + pocket.string(), "speed_mps=2", "onboard.action=spline"});
  EXPECT_EQ(outcome.name, "success");
}

TEST_F(Pilots, KinodynamicLabelsSteadilyAndTakesOverFromALearner) {
  const auto robot = robot_with({"onboard.action=spline"});
  const auto episode = robot->task()->start({});
  const auto& flight = dynamic_cast<const Flight&>(*episode);
  const Decide expert = robot->pilots().at("kinodynamic").join(flight);
  const Decide learner = blind_pilot().join(flight);
  int changes_of_side = 0;
  float side = 0;
  play(*episode, [&] {
    Label label = expert();
    if (flight.state().position().x() > 3) return label;
    const float left = label.action[3 * 4 + 1];
    changes_of_side += left * side < -1e-3;
    side = left;
    return learner();
  });
  EXPECT_GT(std::abs(side), 0.1);
  EXPECT_EQ(changes_of_side, 0);
  EXPECT_EQ(episode->outcome().name, "success");
}

TEST_F(Pilots, PerceptionAwareKeepsALandmarkInView) {
  const std::vector<std::string> settings{"onboard.action=spline-yaw", "landmarks_m=[7, 5, 1.5]"};
  const Outcome plain = fly("kinodynamic", settings);
  const Outcome aware = fly("perception-aware", settings);
  ASSERT_EQ(aware.name, "success");
  EXPECT_GT(aware.figures.at("path_in_view"), 0.9);
  EXPECT_GT(aware.figures.at("landmark_in_view"), plain.figures.at("landmark_in_view") + 0.3);
}

TEST_F(Pilots, OptionsThatDoNotFitAreRefused) {
  for (const char* setting : {"expert=kinodynamic", "onboard.action=spline"}) {
    EXPECT_THAT(refusal([&] { robot_with({setting})->network(); }), HasSubstr("network.scored"));
  }
  EXPECT_THAT(refusal([&] { robot_with({"expert=perception-aware"}); }), HasSubstr("spline-yaw"));
  EXPECT_THAT(refusal([&] { fly("perception-aware", {}); }), HasSubstr("spline-yaw"));
  EXPECT_THAT(refusal([&] { robot_with({"landmarks_m=[1, 2]"})->task(); }), HasSubstr("three"));
}

TEST_F(Pilots, AnExpertAgreesWithItselfAndNotWithBlind) {
  const auto robot = robot_with({"onboard.action=spline"});
  const Pilot expert = robot->pilots().at("kinodynamic");
  const Json json =
      measure_agreement(*robot->task(), expert, {{"same", expert}, {"blind", blind_pilot()}}, 0, 1);
  EXPECT_NEAR(json["same"]["cosine_similarity"].get<double>(), 1, 1e-9);
  EXPECT_EQ(json["same"]["mse_m2"].get<double>(), 0);
  EXPECT_NEAR(json["same"]["bhattacharyya_distance"].get<double>(), 0, 1e-9);
  EXPECT_GT(json["blind"]["mse_m2"].get<double>(), 0.01);
}

TEST(Agreement, MatchesClosedForms) {
  Encoding::FreePoints line = Encoding::FreePoints::Zero();
  line.row(0) << 1, 2, 3, 4, 5, 6;
  const Agreement shifted = Agreement::between({line.colwise() + Vector3d(0, 0.3, 0)}, {line});
  EXPECT_NEAR(shifted.cosine_similarity, std::sqrt(91 / (91 + 6 * 0.09)), 1e-12);
  EXPECT_NEAR(shifted.mse_m2, 0.09 / 3, 1e-12);
  EXPECT_NEAR(shifted.bhattacharyya_distance, 0.09 / (8 * 0.05 * 0.05), 1e-9);

  // Twice the spread along one axis.
  const Encoding::FreePoints centred = line.colwise() - Vector3d(3.5, 0, 0);
  EXPECT_NEAR(Agreement::between({2 * centred}, {centred}).bhattacharyya_distance,
              std::log(1.25) / 2, 1e-3);
}

TEST(Visibility, CountsThePathAheadOfACameraButNotBesideIt) {
  for (const auto& [yaw_deg, share] : {std::pair{40, 1.0}, {50, 0.0}}) {
    Visibility visibility(Camera::with_field_of_view(64, 48, radians(90)), 15);
    const Matrix3d turn = rotation_from_rpy(0, 0, radians(yaw_deg)) * body_from_forward_optical();
    for (int i = 0; i < 20; ++i) {
      visibility.watch(make_pose(turn, {0.2 * i, 0, 0}), Vector3d(0, i < 5 ? -100 : 100, 0));
    }
    std::map<std::string, double> figures;
    visibility.add_figures(figures);
    EXPECT_EQ(figures.at("path_in_view"), share);
    EXPECT_EQ(figures.at("landmark_in_view"), 0.75 * (1 - share));
  }
}

}  // namespace
}  // namespace eyas::quadrotor
