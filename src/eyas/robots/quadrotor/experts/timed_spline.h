#pragma once

#include <vector>

#include "eyas/core/bspline.h"

namespace eyas::quadrotor {

/// A cubic B-spline whose spans may differ in length.
class TimedSpline {
 public:
  explicit TimedSpline(const BSpline& uniform);

  /// Lengthens spans, a little at a time, until the control points of velocity and acceleration,
  /// which bound the curve's, are within the limits. The first two spans decide how the spline
  /// starts, so they stay, and with them any excess that only they could cure.
  void slow_to(double speed_mps, double acceleration_mps2);

  /// Times outside the spline are moved to its nearer end.
  Vector3d position(double time_s) const;

 private:
  Vector3d velocity_point(int i) const;
  Vector3d acceleration_point(int i) const;

  /// Stretches the spans between two knots by up to `ratio`. Returns whether any changed.
  bool stretch(int first_knot, int last_knot, double ratio);

  Eigen::Matrix3Xd points_;
  std::vector<double> knots_s_;  ///< Time 0 is the fourth.
};

}  // namespace eyas::quadrotor
