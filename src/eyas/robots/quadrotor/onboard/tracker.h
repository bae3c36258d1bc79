#pragma once

#include "eyas/core/bspline.h"
#include "eyas/core/time.h"

namespace eyas::quadrotor {

/// What the position controller is asked for.
struct Setpoint {
  Motion motion;
  double yaw_rad = 0;
  double yaw_rate_radps = 0;
};

/// Samples the current trajectory, and turns smoothly to the heading that goes with it.
class Tracker {
 public:
  /// Starts from `setpoint`, and stops if it is given nothing to follow.
  Tracker(Nanoseconds now, const Setpoint& setpoint);

  /// `trajectory` begins now, and should begin with the motion of `at(now)`.
  void follow(Nanoseconds now, BSpline trajectory, double yaw_rad);

  /// Past the trajectory's end, it rests there.
  Setpoint at(Nanoseconds time) const;

  const BSpline& trajectory() const { return trajectory_; }

 private:
  Nanoseconds start_;
  BSpline trajectory_;

  // Yaw is a cubic in time, which ends at rest.
  double yaw_rad_;
  double yaw_rate_radps_;
  double turn_rad_ = 0;
  double turn_s_;
};

}  // namespace eyas::quadrotor
