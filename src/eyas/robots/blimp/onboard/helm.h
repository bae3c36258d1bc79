#pragma once

#include "eyas/core/array.h"
#include "eyas/robots/blimp/onboard/estimator.h"
#include "eyas/robots/blimp/onboard/mixer.h"

namespace eyas::blimp {

/// What a policy and the code around it must agree on. It travels in `policy.onnx`.
struct OnboardOptions {
  std::string steers = "heading";
  double step_s = 0.25;
  double timeout_s = 0.5;
  Wiring wiring;

  void describe(Options& options);

  /// From the settings of a policy.
  static OnboardOptions from(const Settings& settings);

  bool steers_position() const { return steers == "position"; }
};

/// A policy heeds the position or the heading, as `OnboardOptions::steers` says.
struct Goal {
  Vector3d position_world = Vector3d::Zero();
  double yaw_rad = 0;
};

/// The observation `state` has each of these for each axis, then the distance to the left, the
/// speed to the left, and the distance ahead times how far it has yet to turn.
enum Term {
  error_term,
  integral_term,
  rate_term,
  fine_error_term,   ///< Levels off just past the tolerance.
  square_rate_term,  ///< With its sign. It grows as the distance needed to stop does.
  last_action_term,  ///< Which the fans have yet to catch up with.
  term_count
};
constexpr int state_index(Term term, Axis axis) { return term * int(axis_count) + axis; }
inline constexpr int side_error_index = int(term_count) * axis_count;
inline constexpr int side_rate_index = side_error_index + 1;
inline constexpr int askew_index = side_rate_index + 1;
inline constexpr int state_size = askew_index + 1;

/// Everything between motion capture and the fans, but for the network. The simulator and the robot
/// both hand each pose to `sense`, and every `step_s` send:
///
///     helm.update(now, goal) ? helm.follow(policy.act(helm.observation())) : helm.idle()
class Helm {
 public:
  /// Throws InputError if the wiring does not fit together.
  explicit Helm(const OnboardOptions& options);

  void sense(Nanoseconds stamp, const Pose& pose) { estimator_.add(stamp, pose); }

  /// Returns whether it wants an action. It does not without a fresh pose and a finite goal.
  bool update(Nanoseconds now, const Goal& goal);

  const Arrays& observation() const { return observation_; }

  /// These return a command for each of the wiring's inputs.
  std::vector<double> follow(const std::vector<float>& action);
  std::vector<double> idle();

 private:
  bool steers_position_;
  double step_s_;
  double timeout_s_;
  Estimator estimator_;
  Mixer mixer_;
  Vector3d integral_ = Vector3d::Zero();
  Vector3d last_action_ = Vector3d::Zero();
  Arrays observation_;
};

}  // namespace eyas::blimp
