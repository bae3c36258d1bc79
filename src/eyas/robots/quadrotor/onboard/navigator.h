#pragma once

#include "eyas/core/options.h"
#include "eyas/robots/quadrotor/onboard/detour.h"
#include "eyas/robots/quadrotor/onboard/encoding.h"
#include "eyas/robots/quadrotor/onboard/landmarks.h"
#include "eyas/robots/quadrotor/onboard/tracker.h"
#include "eyas/robots/quadrotor/onboard/view.h"
#include "eyas/robots/quadrotor/onboard/watchdog.h"

namespace eyas::quadrotor {

/// What a policy and the code around it must agree on. It travels in `policy.onnx`.
struct OnboardOptions {
  std::string action = "manoeuvre";
  std::string state = "course";
  int view_width = 32;
  int view_height = 24;
  Eigen::Vector2d speed_range_mps{0.5, 10};
  double timeout_s = 0.35;

  void describe(Options& options);

  /// From the settings of a policy.
  static OnboardOptions from(const Settings& settings);

  bool allows_speed(double speed_mps) const {
    return Range{speed_range_mps[0], speed_range_mps[1]}.contains(speed_mps);
  }

  /// Throws InputError, with the range, unless the speed is allowed.
  void require_speed(double speed_mps) const;

  ArraySpecs observation_specs() const;

  Encoding encoding() const { return Encoding(action); }
  int action_size() const { return encoding().size(); }
  std::vector<float> neutral_action() const { return encoding().neutral(); }
};

/// Everything between the sensors and the position controller, but for the network. The simulator
/// and the robot both call it so, for each depth frame and whenever one is overdue:
///
///     if (navigator.update(now, odometry, &frame, mission)) {
///       navigator.follow(policy.act(navigator.observation()));
///     }
///
/// and send `setpoint` to the controller at its own rate.
class Navigator {
 public:
  /// Within this of the goal it flies straight there, and hovers.
  static constexpr double final_approach_m = 0.75;

  Navigator(const OnboardOptions& options, const Odometry& odometry, Landmarks landmarks = {});

  /// Returns whether it wants an action. It does not while it brakes for a `fault`, turns to face
  /// the goal, or makes its final approach. Only a pilot that does not look passes no frame.
  bool update(Nanoseconds now, const Odometry& odometry, const DepthFrame* frame,
              const Mission& mission);

  /// These are for after an `update` that wanted an action.
  const Arrays& observation() const { return observation_; }
  const Course& course() const { return course_; }
  const Setpoint& reference() const { return reference_; }
  const std::optional<Vector3d>& landmark_world() const { return landmark_world_; }
  void follow(const std::vector<float>& action);

  /// Gives up the trajectory for the quickest comfortable stop.
  void brake(Nanoseconds now);

  /// Takes the robot's own motion as the reference, for when something else has been flying it.
  void restart(const Odometry& odometry);

  Setpoint setpoint(Nanoseconds time) const { return tracker_.at(time); }
  const BSpline& trajectory() const { return tracker_.trajectory(); }
  Fault fault() const { return fault_; }
  const View& view() const { return view_; }

  /// In words, what the latest `update` led to.
  std::string activity() const;

 private:
  Array state(const Odometry& odometry, const Mission& mission) const;
  void follow(const Encoding& encoding, const std::vector<float>& action);

  /// The heading that looks `aside_rad` from the goal, unless the goal is overhead or underfoot.
  double heading(double aside_rad) const;

  OnboardOptions options_;
  Landmarks landmarks_;
  Watchdog watchdog_;
  View view_;
  Tracker tracker_;
  Detour detour_;

  Nanoseconds now_;
  Setpoint reference_;
  Course course_;
  std::optional<Vector3d> landmark_world_;
  Arrays observation_;
  Fault fault_ = Fault::none;
  bool turning_ = true;
};

}  // namespace eyas::quadrotor
