#include "eyas/robots/quadrotor/onboard/course.h"

#include <algorithm>

namespace eyas::quadrotor {
namespace {

constexpr double shortest_lookahead_m = 3;
constexpr double profile_acceleration_mps2 = 7;

struct Leg {
  double duration_s = 0;
  double length_m = 0;
  double end_speed_mps = 0;
};

/// Follows a trapezoid of speed that brakes for the goal, until the horizon or the goal.
Leg follow_profile(double speed_mps, double cruise_mps, double distance_m, double time_scale) {
  constexpr int steps = 24;
  const double step_s = Course::shortest_horizon_s * time_scale / steps;
  const double acceleration = profile_acceleration_mps2 / (time_scale * time_scale);
  Leg leg{0, 0, speed_mps};
  for (int i = 0; i < steps; ++i) {
    const double left_m = std::max(0.0, distance_m - leg.length_m - leg.end_speed_mps * step_s);
    const double wanted_mps = std::min(cruise_mps, std::sqrt(2 * acceleration * left_m));
    const double change_mps =
        std::clamp(wanted_mps - leg.end_speed_mps, -acceleration * step_s, acceleration * step_s);
    leg.length_m += (leg.end_speed_mps + change_mps / 2) * step_s;
    leg.end_speed_mps += change_mps;
    leg.duration_s += step_s;
    if (left_m == 0 && leg.end_speed_mps <= 0) break;
  }
  if (leg.length_m >= distance_m || leg.end_speed_mps <= 0) {
    return {std::max(leg.duration_s, 0.7 * steps * step_s), distance_m, 0};
  }
  return leg;
}

}  // namespace

Course::Course(const Vector3d& position_world, double yaw_rad, const Motion& reference,
               const Mission& mission)
    : speed_mps_(mission.speed_mps),
      goal_distance_m_((mission.goal_world - position_world).norm()),
      time_scale_(std::max(1.0, shortest_lookahead_m / (shortest_horizon_s * speed_mps_))) {
  const Vector3d to_goal = mission.goal_world - position_world;
  const double heading_rad = to_goal.head<2>().norm() > 1e-6 ? azimuth(to_goal) : yaw_rad;
  world_from_course_ =
      make_pose(rotation_from_rpy(0, -elevation(to_goal), heading_rad), position_world);
  start_.velocity = world_from_course_.linear().transpose() * reference.velocity;
  start_.acceleration = world_from_course_.linear().transpose() * reference.acceleration;

  const double onward_mps = std::clamp(2 * start_.velocity.x(), 0.0, start_.velocity.norm());
  const Leg leg = follow_profile(onward_mps, speed_mps_, goal_distance_m_, time_scale_);
  horizon_s_ = leg.duration_s;
  length_m_ = leg.length_m;
  end_speed_mps_ = leg.end_speed_mps;

  // From 66 degrees either side on the shortest trajectories to 32 on those of 12 m.
  spread_ = float(std::min(0.65, 4.6 / (length_m_ + 4)));
}

Array Course::state() const {
  const double scaled_speed_mps = speed_mps_ * time_scale_;
  const Vector3d velocity = start_.velocity * time_scale_;
  const Vector3d acceleration = start_.acceleration * time_scale_ * time_scale_;
  const double sideways_mps = spread_ * scaled_speed_mps;
  const Eigen::Matrix<double, state_size, 1> state{
      velocity.x() / 3 - 1.5,
      velocity.y() / sideways_mps * 2,
      velocity.z() / sideways_mps * 2,
      acceleration.x() / 4,
      acceleration.y() / 3,
      acceleration.z() / 3,
      length_m_ / 3 - 2,
      8 / (length_m_ + 1) - 1.5,
      end_speed_mps_ * time_scale_ / 3 - 1.5,
      std::min(goal_distance_m_ / (length_m_ + 0.1), 2.0) * 2 - 3,
      horizon_s_ / time_scale_ * 3 - 3,
      world_from_course_.linear()(2, 0) * 4};
  return Array::copy_of({Dtype::float32, {state_size}}, state.cast<float>().eval().data());
}

BSpline Course::decode(const std::vector<float>& action) const {
  if (action.size() != Manoeuvre<float>::size) {
    throw InputError("an action has " + std::to_string(action.size()) + " numbers instead of 5");
  }
  const auto at = [&](int i) { return std::clamp(action[i], -1.F, 1.F); };
  const auto end = ending<float>({at(0), at(1), at(2), at(3), at(4)});
  return BSpline::smoothest(start_, {{end[0], end[1], end[2]}, {end[3], end[4], end[5]}},
                            horizon_s_);
}

BSpline Course::brake(const Motion& motion) {
  const Vector3d stop = motion.position + stopping_share * shortest_horizon_s * motion.velocity;
  return BSpline::smoothest(motion, {stop}, shortest_horizon_s);
}

BSpline Course::to_world(const BSpline& trajectory, const Vector3d& origin_world) const {
  return {
      world_from_course_.linear().lazyProduct(trajectory.control_points()).colwise() + origin_world,
      trajectory.span_s()};
}

}  // namespace eyas::quadrotor
