#pragma once

#include <optional>
#include <string>

#include "eyas/robots/duckiebot/onboard/controller.h"
#include "eyas/robots/duckiebot/onboard/view.h"

namespace eyas::duckiebot {

/// All that runs on the robot. It travels in `policy.onnx`. What is in the group `onboard` is fixed
/// by training; the controller and the motors may be changed after it.
struct FollowerOptions {
  std::string action = "pose";
  ViewOptions view;
  Vector2d speed_range_mps{0.05, 0.6};
  Controller controller;
  Motors motors;
  double timeout_s = 0.5;

  void describe(Options& options);

  /// From the settings of a policy. Throws InputError if it is another robot's.
  static FollowerOptions from(const Settings& settings);

  bool estimates_pose() const { return action == "pose"; }
  int action_size() const { return estimates_pose() ? LanePose::action_size : 2; }
  ArraySpecs observation_specs() const;

  bool allows_speed(double speed_mps) const {
    return Range{speed_range_mps[0], speed_range_mps[1]}.contains(speed_mps);
  }

  /// Throws InputError, with the range, unless the speed is allowed.
  void require_speed(double speed_mps) const;
};

struct Command {
  Wheels wheels;                 ///< Publish `wheels.car_command()`.
  std::optional<LanePose> lane;  ///< If the policy estimates it.
};

/// Everything between the camera and the kinematics node, but for the network. For each frame:
///
///     const bool seen = follower.look(now, view.cut(frame));
///     const Command command =
///         seen ? follower.follow(policy.act(follower.observation())) : follower.stop(now);
///
/// and `stop` whenever frames are `overdue`.
class LaneFollower {
 public:
  /// Throws InputError unless the policy allows `speed_mps`, which is the true speed to keep.
  LaneFollower(const FollowerOptions& options, double speed_mps);

  /// Takes the picture that a `View` cut. Returns false if it is blank, as with the lens cap on.
  bool look(Nanoseconds now, const ColourImage& picture);

  /// Lets time pass, for a pilot that does not look.
  void wait(Nanoseconds now);

  const Arrays& observation() const { return observation_; }
  Command follow(const std::vector<float>& action);
  Command stop(Nanoseconds now);

  bool overdue(Nanoseconds now) const;

  /// The action of a policy that knew the lane exactly.
  std::vector<float> ideal_action(const LanePose& lane) const;

 private:
  Wheels steer(const LanePose& lane) const;

  FollowerOptions options_;
  double speed_mps_;
  Drivetrain expected_;  ///< What the commands so far should be doing.
  std::optional<Nanoseconds> seen_at_;
  Arrays observation_;
};

}  // namespace eyas::duckiebot
