#include "eyas/robots/quadrotor/experts/kinodynamic.h"

#include "eyas/robots/quadrotor/experts/search.h"
#include "eyas/robots/quadrotor/experts/timed_spline.h"
#include "eyas/sim/solid_scene.h"
#include "support/support.h"

namespace eyas::quadrotor {
namespace {

/// One ball, whose distance is exact and smooth.
class Ball final : public ClearanceField {
 public:
  Clearance at(const Vector3d& position_world) const override {
    const Vector3d offset = position_world - Vector3d(3, 0.2, 1.4);
    return {offset.norm() - 0.4, offset.normalized()};
  }
};

Problem problem_in(const ClearanceField& field, const Vector3d& goal) {
  return {.surroundings = {field, {Vector3d(-5, -10, 0), Vector3d(50, 10, 4)}},
          .start = {{0, 0, 1.5}, {2, 0, 0}},
          .goal = goal,
          .speed_mps = 3,
          .acceleration_mps2 = 6,
          .radius_m = 0.22};
}

ControlPoints straight_line() {
  ControlPoints points;
  for (int i = 0; i < points.cols(); ++i) points.col(i) << 0.75 * (i - 1), 0, 1.5, 0;
  return points;
}

void show(const Scene& scene, const Vector3d& eye, int frames, LocalMap& map) {
  const DepthCamera camera;
  Random random(0, Purpose::evaluation);
  const Isometry3d pose = make_pose(Matrix3d::Identity(), eye);
  DepthFrame frame{.camera = camera.intrinsics(),
                   .world_from_optical = pose * camera.body_from_optical()};
  for (int i = 0; i < frames; ++i) {
    camera.capture(scene, pose, random, frame.image);
    map.fuse(frame);
  }
}

TEST(LocalMap, MeasuresWhatItHasSeenAndForgetsWhatHasGone) {
  const Vector3d eye(-31, 17, 1.5);
  const SolidScene trunk({Solid::cylinder(eye + Vector3d(2.5, 0.3, 0), 0.3, 8)}, 0);
  LocalMap map(0.15, 7);
  show(trunk, eye, 3, map);
  Random random(2, Purpose::evaluation);
  for (int i = 0; i < 50; ++i) {
    const Vector3d point =
        eye + Vector3d{random.uniform(1.5, 2), random.uniform(0, 0.6), random.symmetric(0.3)};
    const Clearance clearance = map.at(point);
    EXPECT_NEAR(clearance.distance_m, trunk.clearance(point, 2), 0.15);
    for (const int axis : {0, 1, 2}) {
      const double nudged_m = map.at(point + 1e-7 * Vector3d::Unit(axis)).distance_m;
      EXPECT_NEAR(clearance.gradient[axis], (nudged_m - clearance.distance_m) / 1e-7, 1e-4);
    }
  }

  const Vector3d beside = eye + Vector3d(2, 0.3, 0);
  show(trunk, eye + Vector3d(4, 0, 0), 10, map);
  EXPECT_LT(map.at(beside).distance_m, 0.35) << "it is behind, and remembered";
  show(SolidScene({}, 0), eye, 16, map);
  EXPECT_GT(map.at(beside).distance_m, 1);
}

TEST(Search, GoesRoundAWallWithinItsLimits) {
  const SolidScene scene({Solid::box({3, 0, 2}, {0.3, 4, 8})}, 0);
  const SceneField field(scene, Vector3d::Zero());
  const Problem problem = problem_in(field, {6, 0, 1.5});
  const std::vector<Vector3d> path = search_path(problem, 7.5);
  EXPECT_TRUE(path.back() == problem.goal);
  for (size_t i = 1; i < path.size(); ++i) {
    EXPECT_FALSE(scene.sweep_hits(path[i - 1], path[i], problem.radius_m));
    EXPECT_LT((path[i] - path[i - 1]).norm(), 1.2 * problem.speed_mps * Problem::span_s);
  }
}

TEST(Search, StopsShortOfADeadEnd) {
  const SolidScene scene({Solid::box({3, 0, 2}, {0.3, 40, 8})}, 0);
  const SceneField field(scene, Vector3d::Zero());
  const double reached_m = search_path(problem_in(field, {6, 0, 1.5}), 30).back().x();
  EXPECT_THAT(reached_m, AllOf(testing::Gt(1.5), testing::Lt(2.6)));
}

TEST(Objective, GradientsMatchFiniteDifferences) {
  const Ball ball;
  const Problem problem = problem_in(ball, {6, 0, 1.5});
  const Sight sight{{}, {radians(30), radians(20)}, Vector3d(5, 4, 1)};
  const auto cost_of = [&](const ControlPoints& points) {
    SplineCost cost(points);
    add_flight_terms(problem, {}, problem.goal, cost);
    add_sight_terms(problem, sight, cost);
    return cost;
  };
  Random random(3, Purpose::evaluation);
  ControlPoints points = straight_line();
  for (double& number : points.reshaped()) number += random.symmetric(0.4);
  const ControlPoints gradient = cost_of(points).gradient();
  for (int i = 0; i < points.size(); ++i) {
    ControlPoints nudge = ControlPoints::Zero();
    nudge(i) = 1e-6;
    const double slope = (cost_of(points + nudge).value() - cost_of(points - nudge).value()) / 2e-6;
    EXPECT_NEAR(gradient(i), slope, 1e-4) << i;
  }
}

TEST(Objective, ItsMinimumLeavesAnObstacleAndKeepsTheStart) {
  const Ball ball;
  const Problem problem = problem_in(ball, {40, 0, 1.5});
  const auto add_terms = [&](SplineCost& cost) {
    add_flight_terms(problem, {}, problem.goal, cost);
  };
  const ControlPoints points = minimise(straight_line(), add_terms).points();
  EXPECT_TRUE(points.leftCols<3>() == straight_line().leftCols<3>());
  const BSpline spline(points.topRows<3>(), Problem::span_s);
  for (int i = 0; i <= 40; ++i) {
    EXPECT_GT(ball.at(spline.at(0.05 * i).position).distance_m, 0.6);
    EXPECT_NEAR(spline.at(0.05 * i).velocity.norm(), 3, 0.3);
  }
}

TEST(TimedSpline, SlowsWhereItIsTooFastAndStartsAsBefore) {
  Eigen::Matrix3Xd points = straight_line().topRows<3>();
  points.rightCols<4>().row(1) << 1, 2.5, 4, 4;
  const BSpline uniform(points, 0.25);
  TimedSpline timed(uniform);
  for (const double time_s : {0.0, 0.3, 1.1, 2.0}) {
    EXPECT_TRUE(timed.position(time_s).isApprox(uniform.at(time_s).position));
  }

  timed.slow_to(3.1, 6);
  constexpr double step_s = 0.01;
  const auto velocity = [&](int step) -> Vector3d {
    return (timed.position((step + 1) * step_s) - timed.position(step * step_s)) / step_s;
  };
  EXPECT_LT((velocity(0) - uniform.at(0).velocity).norm(), 1e-3);
  for (int step = 0; step < 240; ++step) {
    EXPECT_LT(velocity(step).norm(), 3.1);
    EXPECT_LT((velocity(step + 1) - velocity(step)).norm() / step_s, 6);
  }
}

}  // namespace
}  // namespace eyas::quadrotor
