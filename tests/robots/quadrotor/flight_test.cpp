#include <fmt/format.h>

#include "eyas/robots/quadrotor/quadrotor.h"
#include "eyas/robots/quadrotor/worlds/benchmark.h"
#include "eyas/robots/quadrotor/worlds/world.h"
#include "eyas/sim/solid_scene.h"
#include "support/support.h"

namespace eyas::quadrotor {
namespace {

class Flights : public testing::Test {
 protected:
  void prepare(const std::vector<std::string>& assignments) {
    robot = make_robot();
    for (const auto& assignment : assignments)
      Options::of(*robot).apply(parse_setting(assignment, "test"));
    robot->prepare();
  }

  std::string scene(const std::string& yaml) const {
    return "world=" + scratch.write("scene.yaml", yaml).string();
  }

  std::unique_ptr<Episode> fly(const std::string& pilot,
                               const std::vector<std::string>& assignments) {
    prepare(assignments);
    auto episode = robot->task()->start({.traced = true});
    play(*episode, robot->pilots().at(pilot).join(*episode));
    return episode;
  }

  double success_rate(const std::string& pilot, const std::vector<std::string>& assignments) {
    prepare(assignments);
    return evaluate(*robot->task(), robot->pilots().at(pilot), {}, 30).success_rate();
  }

  Scratch scratch;
  std::unique_ptr<Robot> robot;
};

TEST_F(Flights, TheExpertPassesWhereFlyingStraightDoesNot) {
  for (const std::string& world : benchmark_worlds()) {
    EXPECT_GE(success_rate("lattice", {"world=" + world, "speed_mps=5"}), 0.9) << world;
    EXPECT_LE(success_rate("blind", {"world=" + world, "speed_mps=5"}), 0.4) << world;
  }
}

TEST_F(Flights, ItCruisesAtTheSpeedAskedForThenSettlesAtTheGoal) {
  for (const double speed : {0.5, 3.0, 10.0}) {
    const auto flight = fly("lattice", {fmt::format("speed_mps={}", speed), "hover_s=12"});
    ASSERT_EQ(flight->outcome().name, "success");
    EXPECT_NEAR(flight->outcome().figures.at("cruise_speed_mps"), speed, 0.1 * speed);
    const auto& last = flight->trace().rows.back();
    EXPECT_LT((Vector3d(&last[1]) - benchmark_route().goal_world).norm(), 0.1) << speed;
    EXPECT_LT(Vector3d(&last[4]).norm(), 0.05);
  }
}

TEST_F(Flights, AGoalAtOrBesideTheStartIsASuccess) {
  for (const char* goal : {"[0, 0, 1.5]", "[0.1, 0, 1.5]"}) {
    const auto flight =
        fly("lattice", {scene(fmt::format("start: [0, 0, 1.5]\ngoal: {}", goal)), "hover_s=1"});
    EXPECT_EQ(flight->outcome().name, "success");
    EXPECT_THAT(flight->trace().rows.back(), testing::Each(testing::Not(testing::IsNan())));
  }
}

TEST_F(Flights, AGoalOverheadOrBehindIsReached) {
  for (const char* goal : {"[0, 0, 3.5]", "[-8, -3, 0.8]"}) {
    EXPECT_EQ(
        fly("lattice", {scene(fmt::format("start: [0, 0, 1.5]\ngoal: {}", goal))})->outcome().name,
        "success");
  }
}

TEST_F(Flights, ItStopsShortOfAWallWithNoWayRound) {
  const std::string walled = scene(
      "start: [0, 0, 1.5]\ngoal: [40, 0, 1.5]\nboxes: [{center: [20, 0, 0], size: [1, 80, 40]}]");
  for (const char* speed : {"speed_mps=1", "speed_mps=10"}) {
    EXPECT_THAT(fly("lattice", {walled, speed})->outcome().name,
                testing::AnyOf("no_path", "timeout"));
    EXPECT_EQ(fly("blind", {walled, speed})->outcome().name, "collision");
  }
}

TEST_F(Flights, ASceneFileCanBeFlownAsVoxels) {
  const std::string post = scene(
      "start: [0, 0, 1.5]\ngoal: [9, 0, 1.5]\ncylinders: [{center: [5, 0.35, 2], radius: 0.02, "
      "height: 4}]");
  EXPECT_EQ(fly("blind", {post})->outcome().name, "success");
  EXPECT_EQ(fly("blind", {post, "map.voxel_m=0.4"})->outcome().name, "collision");
  EXPECT_EQ(fly("lattice", {post, "map.voxel_m=0.4"})->outcome().name, "success");
}

TEST_F(Flights, BadScenesAreRefusedWithTheirPlaceAndCause) {
  const auto refusal_of = [&](const std::string& yaml) {
    return refusal([&] { prepare({scene(yaml)}); });
  };
  const std::string post = "\ncylinders:\n  - {center: [9, 0, 2], radius: 0.3, height: 4}";
  EXPECT_THAT(refusal_of("start: [9, 0, 1]\ngoal: [20, 0, 1]" + post),
              HasSubstr("the start (9, 0, 1) is inside an obstacle"));
  EXPECT_THAT(refusal_of("start: [0, 0, 1]\ngoal: [9, 0, 1]" + post),
              HasSubstr("the goal (9, 0, 1) is inside an obstacle"));
  EXPECT_THAT(refusal_of("start: [0, 0, 1]\ngoal: [9, 0, 7]"),
              HasSubstr("the goal (9, 0, 7) is out of bounds"));
  EXPECT_THAT(refusal_of("boxes:\n  - {center: [1, 1, 1]}"),
              HasSubstr("scene.yaml:2: needs 'size'"));
  EXPECT_THAT(refusal_of("boxes:\n  - {centre: [1, 1, 1]}"), HasSubstr("did you mean 'center'"));
  EXPECT_THAT(refusal_of("box: []"), HasSubstr("did you mean 'boxes'"));
}

TEST(Worlds, HaveTheBenchmarksDensities) {
  for (const auto& [world, expected] :
       {std::pair{"forest", 72.0}, {"dense-forest", 180.0}, {"blocks", 108.0}}) {
    double count = 0;
    for (int index = 0; index < 100; ++index) {
      Random random(0, Purpose::evaluation, index);
      const Site site = draw_benchmark(world, benchmark_route(), random);
      count += double(dynamic_cast<const SolidScene&>(*site.scene).solids().size()) / 100;
      for (const Solid& solid : dynamic_cast<const SolidScene&>(*site.scene).solids()) {
        ASSERT_GE(solid.distance(site.route.start_world), 2);
      }
    }
    EXPECT_NEAR(count, expected, 0.05 * expected) << world;
  }
}

TEST_F(Flights, RoutesDrawnInABuildingCanBeFlownButNotStraight) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string building = "world=" + shared_data("maps/octomap/geb079.bt").string();
  EXPECT_GE(success_rate("lattice", {building, "speed_mps=2"}), 0.9);
  EXPECT_LE(success_rate("blind", {building, "speed_mps=2"}), 0.5);
}

TEST(Worlds, ASolidMapIsRefused) {
  SKIP_WITHOUT_SHARED_DATA();
  const fs::path solid = shared_data("maps/forest_gen/forest6.bt");
  EXPECT_THAT(refusal([&] { World(solid, {}, 0.22); }), HasSubstr("no free space"));
  EXPECT_THAT(refusal([&] { World(solid, shared_data("maps/forest_gen/tasks0.csv"), 0.22); }),
              HasSubstr("tasks0.csv:2: the start"));
}

}  // namespace
}  // namespace eyas::quadrotor
