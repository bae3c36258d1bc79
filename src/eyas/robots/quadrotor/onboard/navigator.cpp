#include "eyas/robots/quadrotor/onboard/navigator.h"

#include "eyas/core/settings.h"
#include "eyas/core/text.h"

namespace eyas::quadrotor {
namespace {

/// Further than this from its reference, the robot has been pushed, and plans afresh.
constexpr double greatest_tracking_error_m = 1;

// It stops to turn when the goal is further aside than the first, until it is within the second.
constexpr double start_turning_rad = radians(80);
constexpr double stop_turning_rad = radians(25);

constexpr int thesis_state_size = 13;
constexpr int gaze_size = 4;

/// Position, velocity, orientation and goal, in the course frame, where they mean the same on every
/// flight. Then the reference's acceleration, with which the spline must begin, and the speed.
std::vector<float> thesis_state(const Course& course, const Odometry& odometry, double speed_mps) {
  const Matrix3d course_from_world = course.world_from_course().linear().transpose();
  const Eigen::AngleAxisd turn(course_from_world * odometry.world_from_body.toRotationMatrix());
  const double scale = course.time_scale();
  const double horizon_m = Encoding::spans * Encoding::span_s * scale * speed_mps;
  Eigen::Matrix<double, thesis_state_size, 1> state;
  state << std::clamp(odometry.position_world.z() - 2, -3.0, 3.0),
      3 * (course.start().velocity / speed_mps - Vector3d::UnitX()), 3 * turn.angle() * turn.axis(),
      std::min(course.goal_distance_m() / horizon_m, 2.0) * 2 - 3, 4 * course_from_world(0, 2),
      course.start().acceleration * scale * scale / 3, scale * speed_mps / 2 - 2;
  return {state.begin(), state.end()};
}

/// What choosing a heading depends on: the present one, its rate, and where the landmark is.
std::array<float, gaze_size> gaze(const Course& course, const Setpoint& reference,
                                  const std::optional<Vector3d>& landmark_world) {
  const Isometry3d& world_from_course = course.world_from_course();
  const double heading_rad = reference.yaw_rad - azimuth(world_from_course.linear().col(0));
  const Vector3d landmark =
      landmark_world ? world_from_course.inverse() * *landmark_world : Vector3d::Zero();
  return {float(3 * wrap_angle(heading_rad)), float(reference.yaw_rate_radps),
          float(2 * azimuth(landmark)), float(2 * landmark.norm() / Landmarks::range_m)};
}

Setpoint setpoint_from(const Odometry& odometry) {
  return {{odometry.position_world, odometry.velocity_world}, odometry.yaw_rad(), 0};
}

}  // namespace

void OnboardOptions::describe(Options& options) {
  options.add_choice("action", action, "Five numbers, a flattened B-spline, or that and a heading",
                     Encoding::names());
  options.add_choice("state", state, "thesis is position, velocity, orientation and goal",
                     {"course", "thesis"});
  options.add("view_width", view_width, "Cells across the network's picture", {8, 256});
  options.add("view_height", view_height, "Cells down it", {8, 256});
  options.add_vector("speed_range_mps", speed_range_mps, "The speeds that the policy learns",
                     {0.1, 20});
  options.add("timeout_s", timeout_s, "Older depth or odometry makes it brake", {0.05, 5});
}

OnboardOptions OnboardOptions::from(const Settings& settings) {
  return read_group<OnboardOptions>("onboard", settings);
}

void OnboardOptions::require_speed(double speed_mps) const {
  if (allows_speed(speed_mps)) return;
  throw InputError("a speed of " + format_number(speed_mps) + " m/s is outside " +
                   format_number(speed_range_mps[0]) + " to " + format_number(speed_range_mps[1]) +
                   " m/s, the range that the policy is trained for (onboard.speed_range_mps)");
}

ArraySpecs OnboardOptions::observation_specs() const {
  const int state_size = (state == "thesis" ? thesis_state_size : Course::state_size) +
                         (encoding().has_heading() ? gaze_size : 0);
  return {{"view", {Dtype::uint8, {1, view_height, view_width}}},
          {"state", {Dtype::float32, {state_size}}}};
}

Navigator::Navigator(const OnboardOptions& options, const Odometry& odometry, Landmarks landmarks)
    : options_(options),
      landmarks_(std::move(landmarks)),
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
    detour_.pause();
    brake(now);
    return false;
  }

  // Planning from the reference, not from what is measured, keeps noise and lag out of the loop.
  if ((reference_.motion.position - odometry.position_world).norm() > greatest_tracking_error_m) {
    reference_.motion = setpoint_from(odometry).motion;
  }
  const Mission leg =
      detour_.steer(now, odometry.position_world, mission, view_, course_.time_scale());
  course_ = Course(odometry.position_world, reference_.yaw_rad, reference_.motion, leg);
  if (frame != nullptr) view_.update(*frame, course_.world_from_course());
  if (course_.goal_distance_m() < final_approach_m) {
    follow(Encoding("manoeuvre"), Course::straight_ahead());
    return false;
  }

  const double aside_rad = std::abs(wrap_angle(heading(0) - reference_.yaw_rad));
  turning_ = aside_rad > (turning_ ? stop_turning_rad : start_turning_rad);
  if (turning_) {
    detour_.pause();
    tracker_.follow(now, Course::brake(reference_.motion), heading(0));
    return false;
  }
  landmark_world_ = landmarks_.next(odometry.position_world, mission.goal_world);
  observation_ = {{"view", view_.picture()}, {"state", state(odometry, mission)}};
  return true;
}

void Navigator::brake(Nanoseconds now) {
  const Setpoint current = tracker_.at(now);
  tracker_.follow(now, Course::brake(current.motion), current.yaw_rad);
}

void Navigator::restart(const Odometry& odometry) {
  if (!odometry.is_valid()) return;
  tracker_ = Tracker(odometry.stamp, setpoint_from(odometry));
  detour_.pause();
}

std::string Navigator::activity() const {
  if (fault_ != Fault::none) return std::string("braking: ") + explain(fault_);
  if (course_.goal_distance_m() < final_approach_m) return "arriving";
  if (turning_) return "turning to the goal";
  return trajectory().at(trajectory().duration_s()).velocity.norm() < 1e-3 ? "stopping" : "flying";
}

Array Navigator::state(const Odometry& odometry, const Mission& mission) const {
  std::vector<float> state = options_.state == "thesis"
                                 ? thesis_state(course_, odometry, mission.speed_mps)
                                 : course_.state().to_vector<float>();
  if (options_.encoding().has_heading()) {
    for (const float number : gaze(course_, reference_, landmark_world_)) state.push_back(number);
  }
  return Array::copy_of({Dtype::float32, {int64_t(state.size())}}, state.data());
}

void Navigator::follow(const std::vector<float>& action) { follow(options_.encoding(), action); }

void Navigator::follow(const Encoding& encoding, const std::vector<float>& action) {
  const BSpline trajectory = encoding.trajectory(course_, action);
  tracker_.follow(now_, course_.to_world(trajectory, reference_.motion.position),
                  heading(encoding.heading_rad(trajectory, action)));
}

double Navigator::heading(double aside_rad) const {
  const Vector3d to_goal = course_.world_from_course().linear().col(0) * course_.goal_distance_m();
  return to_goal.head<2>().norm() < final_approach_m ? reference_.yaw_rad
                                                     : azimuth(to_goal) + aside_rad;
}

}  // namespace eyas::quadrotor
