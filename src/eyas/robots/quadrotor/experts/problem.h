#pragma once

#include "eyas/core/bspline.h"
#include "eyas/robots/quadrotor/experts/clearance.h"
#include "eyas/robots/quadrotor/onboard/encoding.h"

namespace eyas::quadrotor {

/// One request to the kinodynamic planner, in the world's frame. Its seconds are those of the
/// course, which pass more slowly in slow flight (see `Course::time_scale`).
struct Problem {
  /// Plans share their knots with the `spline` action, which so loses nothing of them.
  static constexpr double span_s = Encoding::span_s;
  static constexpr int spans = Encoding::spans + 2;

  Surroundings surroundings;
  Motion start;
  Vector3d goal;
  double speed_mps = 0;
  double acceleration_mps2 = 0;
  double radius_m = 0;
  double yaw_rad = 0;
  double yaw_rate_radps = 0;

  /// The least clearance of a path that counts as free.
  double tight_m() const { return radius_m + 0.13; }
};

}  // namespace eyas::quadrotor
