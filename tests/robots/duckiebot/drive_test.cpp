#include "eyas/learn/evaluate.h"
#include "eyas/robots/duckiebot/task.h"
#include "support/support.h"

namespace eyas::duckiebot {
namespace {

DriveOptions wheels_on(const std::string& world) {
  DriveOptions options{.world = world};
  options.follower.action = "wheels";
  return options;
}

Decide hold(float left, float right) {
  return [=] { return Label{{left, right}}; };
}

TEST(Drivetrain, MatchesTheIdentifiedEquationsByEulersMethod) {
  Drivetrain drivetrain({}, {}, 0);
  drivetrain.send({0.2, 0.5});
  double v = 0, omega = 0, yaw = 0;
  Vector2d position(0, 0);
  constexpr double step_s = 1e-5;
  for (int i = 0; i < 100'000; ++i) {
    const double on = double(i >= 15'000);
    position += step_s * v * Vector2d(std::cos(yaw), std::sin(yaw));
    yaw += step_s * omega;
    v += step_s * (-5 * v + on * 1.5 * 0.7);
    omega += step_s * (-4 * omega + on * 15 * 0.3);
  }
  for (int tick = 1; tick <= 60; ++tick) drivetrain.advance_to(to_nanoseconds(tick / 60.0));
  EXPECT_LT((drivetrain.pose().position_m - position).norm(), 1e-4);
  EXPECT_NEAR(drivetrain.pose().yaw_rad, yaw, 1e-4);
}

TEST(Wheels, GoThroughTheStockKinematics) {
  const Wheels wheels = Wheels::from_car_command({0.2, 1});
  EXPECT_NEAR(wheels.right, (0.2 + 0.05) / 0.0318 / 27, 1e-12);
  EXPECT_NEAR(wheels.car_command().omega_radps, 1, 1e-12);
  EXPECT_NEAR(Motors().steady(wheels).v_mps, 0.7 * 0.2, 0.001);
}

TEST(LaneFollower, StopsForABlankPictureAndKnowsWhenFramesAreOverdue) {
  LaneFollower follower({}, 0.2);
  const Nanoseconds now = to_nanoseconds(1.8e9);
  EXPECT_TRUE(follower.overdue(now));
  EXPECT_FALSE(follower.look(now, ColourImage::black(64, 32)));
  EXPECT_FALSE(follower.overdue(now + to_nanoseconds(0.4)));
  EXPECT_TRUE(follower.overdue(now + to_nanoseconds(0.6)));
  EXPECT_LT(follower.follow(LanePose{0.05, 0}.encode()).wheels.car_command().omega_radps, 0);
  EXPECT_EQ(follower.stop(now).wheels.car_command().v_mps, 0);
  EXPECT_THAT(refusal([] { LaneFollower({}, 0.7); }), HasSubstr("0.05 to 0.6"));
}

TEST(Drive, TheTruePoseKeepsToTheLaneAndDrivingBlindDoesNot) {
  for (const auto& [world, speed_mps] : {std::pair{"loops", 0.19}, {"towns", 0.4}}) {
    const DriveTask task({.world = world, .speed_mps = speed_mps});
    const Score score = evaluate(task, true_pose_pilot(), {}, 20);
    EXPECT_EQ(score.successes(), 20) << world;
    EXPECT_LT(score.outcomes[0].figures.at("mean_abs_d_cm"), 2);
    EXPECT_EQ(evaluate(task, blind_pilot(), {}, 20).successes(), 0);
  }
}

TEST(Drive, StandingStillEarnsNothing) {
  const auto episode = DriveTask(wheels_on("loops")).start({.observed = false});
  while (episode->running()) {
    episode->step(hold(0, 0)().action);
    EXPECT_LE(episode->reward(), 1e-6);
  }
  EXPECT_EQ(episode->outcome().name, "too_slow");
  EXPECT_NEAR(episode->outcome().figures.at("distance_m"), 0, 1e-9);
}

TEST(Drive, EndsAsTheAxleReachesEitherTape) {
  for (const auto& [turn, edge_m] : {std::pair{-0.05F, 0.1287 - 0.222}, {0.05F, 0.1287 - 0.012}}) {
    DrivePlan plan = DriveTask(wheels_on("straight")).plan({});
    plan.start = plan.route.centre_at(plan.start_m);
    Drive drive(plan, {.observed = false}, {0, Purpose::evaluation});
    play(drive, hold(0.3F - turn, 0.3F + turn));
    EXPECT_EQ(drive.outcome().name, "left_lane");
    EXPECT_NEAR(drive.lane().d_m, edge_m, 0.004);
    EXPECT_LT(drive.reward(), -9);
  }
}

TEST(Drive, FarOffTheRoadIsAnOutcome) {
  DrivePlan plan = DriveTask(wheels_on("loops")).plan({});
  plan.start.position_m = {-4000, 9000};
  Drive drive(plan, {}, {0, Purpose::evaluation});
  play(drive, hold(0.3F, 0.3F));
  EXPECT_EQ(drive.outcome().name, "left_lane");
}

TEST(Drive, DependsOnItsSetupAlone) {
  const DriveTask task(wheels_on("loops"));
  const Arrays first = task.start({.index = 5})->observation();
  play(*task.start({.index = 4}), hold(0.2F, 0.9F));
  EXPECT_EQ(task.start({.index = 5})->observation(), first);
  EXPECT_NE(task.start({.purpose = Purpose::training, .index = 5})->observation(), first);
}

TEST(Drive, StartsInTheLaneThatIsAskedFor) {
  for (int64_t i = 0; i < 20; ++i) {
    EXPECT_TRUE(DriveTask({.lane = "outer"}).plan({.index = i}).route.is_outer());
    EXPECT_FALSE(DriveTask({.lane = "inner"}).plan({.index = i}).route.is_outer());
  }
}

}  // namespace
}  // namespace eyas::duckiebot
