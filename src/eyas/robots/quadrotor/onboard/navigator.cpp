#include "eyas/robots/quadrotor/onboard/navigator.h"

#include "eyas/core/text.h"

namespace eyas::quadrotor {
namespace {

/// Further than this from its reference, the robot has been pushed, and plans afresh.
constexpr double greatest_tracking_error_m = 1;

// It stops to turn when the goal is further aside than the first, until it is within the second.
constexpr double start_turning_rad = radians(80);
constexpr double stop_turning_rad = radians(25);

/// The camera looks this much of the way from the goal toward where the trajectory ends.
constexpr double look_into_turn = 0.6;

Setpoint setpoint_from(const Odometry& odometry) {
  return {{odometry.position_world, odometry.velocity_world}, odometry.yaw_rad(), 0};
}

}  // namespace

void OnboardOptions::describe(Options& options) {
  options.add("view_width", view_width, "Cells across the network's picture", {8, 256});
  options.add("view_height", view_height, "Cells down it", {8, 256});
  options.add_vector("speed_range_mps", speed_range_mps, "The speeds that the policy learns",
                     {0.1, 20});
  options.add("timeout_s", timeout_s, "Older depth or odometry makes it brake", {0.05, 5});
}

OnboardOptions OnboardOptions::from(const Settings& settings) {
  OnboardOptions onboard;
  Options options;
  options.add_group("onboard", onboard);
  for (const Setting& setting : settings) {
    if (setting.key.rfind("onboard.", 0) == 0) options.apply(setting);
  }
  return onboard;
}

void OnboardOptions::require_speed(double speed_mps) const {
  if (allows_speed(speed_mps)) return;
  throw InputError("a speed of " + format_number(speed_mps) + " m/s is outside " +
                   format_number(speed_range_mps[0]) + " to " + format_number(speed_range_mps[1]) +
                   " m/s, the range that the policy is trained for (onboard.speed_range_mps)");
}

ArraySpecs OnboardOptions::observation_specs() const {
  return {{"view", {Dtype::uint8, {1, view_height, view_width}}},
          {"state", {Dtype::float32, {Course::state_size}}}};
}

Navigator::Navigator(const OnboardOptions& options, const Odometry& odometry)
    : options_(options),
      watchdog_(options.timeout_s),
      view_(options.view_width, options.view_height),
      tracker_(odometry.stamp, setpoint_from(odometry)),
      now_(odometry.stamp),
      reference_(setpoint_from(odometry)),
      course_(odometry.position_world, reference_.yaw_rad, reference_.motion, {}) {}

bool Navigator::update(Nanoseconds now, const Odometry& odometry, const DepthFrame* frame,
                       const Mission& mission) {
  options_.require_speed(mission.speed_mps);
  if (!mission.goal_world.allFinite()) throw InputError("the goal is not finite");
  now_ = now;
  reference_ = tracker_.at(now);
  fault_ = watchdog_.check(now, odometry);
  if (fault_ == Fault::none && frame != nullptr) fault_ = watchdog_.check(now, *frame);
  if (fault_ != Fault::none) {
    tracker_.follow(now, Course::brake(reference_.motion), reference_.yaw_rad);
    return false;
  }

  // Planning from the reference, not from what is measured, keeps noise and lag out of the loop.
  if ((reference_.motion.position - odometry.position_world).norm() > greatest_tracking_error_m) {
    reference_.motion = setpoint_from(odometry).motion;
  }
  course_ = Course(odometry.position_world, reference_.yaw_rad, reference_.motion, mission);
  if (frame != nullptr) view_.update(*frame, course_.world_from_course());
  if (course_.goal_distance_m() < final_approach_m) {
    follow(Course::straight_ahead());
    return false;
  }

  const double aside_rad = std::abs(wrap_angle(heading(0) - reference_.yaw_rad));
  turning_ = aside_rad > (turning_ ? stop_turning_rad : start_turning_rad);
  if (turning_) {
    tracker_.follow(now, Course::brake(reference_.motion), heading(0));
    return false;
  }
  observation_ = {{"view", view_.picture()}, {"state", course_.state()}};
  return true;
}

void Navigator::follow(const std::vector<float>& action) {
  const BSpline trajectory = course_.decode(action);
  const Vector3d end = trajectory.at(trajectory.duration_s()).position;
  // The added length keeps the heading steady when the trajectory is a stop.
  const double aside_rad = std::atan2(end.y(), std::abs(end.x()) + 0.3);
  tracker_.follow(now_, course_.to_world(trajectory, reference_.motion.position),
                  heading(look_into_turn * aside_rad));
}

double Navigator::heading(double aside_rad) const {
  const Vector3d to_goal = course_.world_from_course().linear().col(0) * course_.goal_distance_m();
  return to_goal.head<2>().norm() < final_approach_m ? reference_.yaw_rad
                                                     : azimuth(to_goal) + aside_rad;
}

}  // namespace eyas::quadrotor
