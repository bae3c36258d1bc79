#pragma once

#include <optional>

#include "eyas/core/time.h"
#include "eyas/robots/quadrotor/onboard/course.h"
#include "eyas/robots/quadrotor/onboard/view.h"

namespace eyas::quadrotor {

/// Gets a robot out of a pocket. A policy never heads far from its goal, so when it has stalled,
/// this gives it a waypoint to one side for a while. After a few that bring it no nearer, it gives
/// up and lets the robot stay where it is.
class Detour {
 public:
  /// `mission`, or the same with a waypoint for its goal. `time_scale` is the course's.
  Mission steer(Nanoseconds now, const Vector3d& position_world, const Mission& mission,
                const View& view, double time_scale);

  /// For when the robot stands still for a reason of its own, which is no stall.
  void pause() { nearest_m_.reset(); }

 private:
  /// Whether the robot has for some time come no nearer to what it is heading for.
  bool has_stalled(double distance_m, double patience_s, Nanoseconds now);
  void head_for(const std::optional<Vector3d>& waypoint_world);

  std::optional<Vector3d> goal_world_;
  std::optional<Vector3d> waypoint_world_;
  std::optional<double> nearest_m_;
  Nanoseconds nearer_at_ = 0;

  int attempts_ = 0;
  double side_ = 1;
  double stalled_at_m_ = 0;  ///< From the goal, when these attempts began.
};

}  // namespace eyas::quadrotor
