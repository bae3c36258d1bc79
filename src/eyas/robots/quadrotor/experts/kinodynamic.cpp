#include "eyas/robots/quadrotor/experts/kinodynamic.h"

#include <algorithm>

#include "eyas/robots/quadrotor/experts/search.h"
#include "eyas/robots/quadrotor/experts/timed_spline.h"

namespace eyas::quadrotor {
namespace {

constexpr int spans = Problem::spans;
constexpr double span_s = Problem::span_s;

/// A new way must cost this much less than the old one, so that labels do not flicker between two.
constexpr double switching_cost = 0.7;

/// What is left of the cost of nearness when the way that was found is too narrow for it.
constexpr double squeezing_share = 0.15;

/// Control points that begin with the problem's start, and then follow `position_at` a knot.
ControlPoints guess_from(const Problem& problem, const std::function<Vector3d(int)>& position_at) {
  ControlPoints points;
  points.topLeftCorner<3, 3>() = BSpline::control_points_at(problem.start, span_s);
  for (int i = 0; i < points.cols(); ++i) {
    if (i >= 3) points.col(i).head<3>() = position_at(i - 1);
    points(3, i) = problem.yaw_rad + (std::min(i, 2) - 1) * span_s * problem.yaw_rate_radps;
  }
  return points;
}

/// Within the horizon, waiting in front of an obstacle can cost less than passing it.
bool waits(const Problem& problem, const ControlPoints& points, const Vector3d& target) {
  const Vector3d end = points.col(spans + 2).head<3>();
  const double last_step_m = (end - points.col(spans + 1).head<3>()).norm();
  return last_step_m < span_s * problem.speed_mps / 3 &&
         (end - target).norm() > Navigator::final_approach_m;
}

/// Where the plan is drawn to: the furthest place along `path`, or the goal, that can be seen from
/// where the plan will end. In the open that is always the goal, whatever the search's grid.
Vector3d choose_target(const Problem& problem, const std::vector<Vector3d>& path) {
  constexpr double sight_m = 10;
  const int last = int(path.size()) - 1;
  const int end = std::min(spans, last);
  const auto is_seen = [&](const Vector3d& place) {
    const Vector3d way = place - path[end];
    return problem.surroundings.is_clear(
        path[end], path[end] + way * sight_m / std::max(sight_m, way.norm()), problem.radius_m);
  };
  if (is_seen(problem.goal)) return problem.goal;
  int furthest = last;
  while (furthest > end && !is_seen(path[furthest])) --furthest;
  return path[furthest];
}

}  // namespace

void KinodynamicOptions::describe(Options& options) {
  options.add_choice("map", map, "What it plans on: its own depth images, or the true scene",
                     {"depth", "scene"});
  options.add("voxel_m", voxel_m, "Of the local map, which reaches 57 voxels each way", {0.1, 0.3});
  options.add("range_m", range_m, "Depth beyond this is not mapped", {1, 20});
  options.add("acceleration_mps2", acceleration_mps2, "The limit of a plan", {1, 20});
  weights.describe(options);
}

Kinodynamic::Kinodynamic(const Flight& flight, KinodynamicOptions options,
                         const std::optional<PerceptionOptions>& perception)
    : flight_(flight), options_(std::move(options)), perception_(perception) {
  if (options_.map == "depth") map_.emplace(options_.voxel_m, options_.range_m);
}

void Kinodynamic::observe() {
  if (map_) map_->fuse(flight_.frame());
}

Action Kinodynamic::plan() {
  const Course& course = flight_.navigator().course();
  const SceneField scene(*flight_.plan().site.scene,
                         course.world_from_course().translation() - flight_.state().position());
  const Problem problem = map_ ? pose_problem(*map_) : pose_problem(scene);
  const ControlPoints points = solve(problem);
  previous_ = {flight_.time_s(), path_along({points.topRows<3>(), span_s * course.time_scale()})};
  return encode(problem, points);
}

Problem Kinodynamic::pose_problem(const ClearanceField& field) const {
  const FlightPlan& plan = flight_.plan();
  const Course& course = flight_.navigator().course();
  const Setpoint& reference = flight_.navigator().reference();
  const double scale = course.time_scale();
  return {.surroundings = {field, plan.site.bounds},
          .start = {course.world_from_course().translation(), scale * reference.motion.velocity,
                    scale * scale * reference.motion.acceleration},
          .goal = plan.site.route.goal_world,
          .speed_mps = scale * plan.rules.speed_mps,
          .acceleration_mps2 = options_.acceleration_mps2,
          .radius_m = plan.rules.robot_radius_m,
          .yaw_rad = reference.yaw_rad,
          .yaw_rate_radps = scale * reference.yaw_rate_radps};
}

std::optional<Sight> Kinodynamic::sight() const {
  if (!perception_) return std::nullopt;
  const Camera& camera = flight_.frame().camera;
  return Sight{
      *perception_,
      {std::atan(camera.width / (2 * camera.fx)), std::atan(camera.height / (2 * camera.fy))},
      flight_.navigator().landmark_world()};
}

ControlPoints Kinodynamic::solve(const Problem& problem) const {
  const double horizon_m = (spans + 2) * span_s * problem.speed_mps;
  const std::vector<Vector3d> path = search_path(problem, horizon_m);
  Vector3d target = choose_target(problem, path);
  const std::optional<Sight> sight = this->sight();
  FlightWeights weights = options_.weights;
  const auto optimise = [&](const std::function<Vector3d(int)>& position_at) {
    return minimise(guess_from(problem, position_at), [&](SplineCost& cost) {
      add_flight_terms(problem, weights, target, cost);
      if (sight) add_sight_terms(problem, *sight, cost);
    });
  };

  const auto searched = [&](int knot) { return path[std::min(knot, int(path.size()) - 1)]; };
  SplineCost fresh = optimise(searched);
  if (waits(problem, fresh.points(), target)) {
    weights.nearness_weight *= squeezing_share;
    fresh = optimise(searched);
  }
  if (waits(problem, fresh.points(), target)) {
    target = searched(spans / 2);  // The way on leads away from the goal at first.
    fresh = optimise(searched);
  }
  if (!previous_) return fresh.points();

  const double elapsed_s = flight_.time_s() - previous_->time_s;
  const double real_span_s = span_s * flight_.navigator().course().time_scale();
  const SplineCost kept =
      optimise([&](int knot) { return previous_->path(elapsed_s + knot * real_span_s); });
  const bool switches =
      fresh.value() + switching_cost < kept.value() || waits(problem, kept.points(), target);
  return switches ? fresh.points() : kept.points();
}

Action Kinodynamic::encode(const Problem& problem, const ControlPoints& points) const {
  // The optimiser's limits are soft, and it is meant to lean on them a little.
  constexpr double tolerance = 1.1;
  TimedSpline timed({points.topRows<3>(), span_s});
  timed.slow_to(tolerance * problem.speed_mps, tolerance * problem.acceleration_mps2);

  const Course& course = flight_.navigator().course();
  const Isometry3d course_from_world = course.world_from_course().inverse();
  const Path path = [&](double time_s) -> Vector3d {
    return course_from_world * timed.position(time_s / course.time_scale());
  };
  std::optional<double> heading_rad;
  if (perception_) {
    // The tracker turns with a lag, so it is given the yaw that is planned for that much later.
    constexpr double lag_s = 0.6;
    const Stencil then = Stencil::at(lag_s / (span_s * course.time_scale()));
    heading_rad = wrap_angle(then.weights.row(3).dot(points.row(3)) -
                             azimuth(problem.goal - problem.start.position));
  }
  return flight_.plan().onboard.encoding().encode(course, path, heading_rad);
}

}  // namespace eyas::quadrotor
