#pragma once

#include "eyas/core/frames.h"

namespace eyas {

/// A position and its derivatives in time.
struct Motion {
  Vector3d position = Vector3d::Zero();
  Vector3d velocity = Vector3d::Zero();
  Vector3d acceleration = Vector3d::Zero();
  Vector3d jerk = Vector3d::Zero();
};

/// A uniform, unclamped cubic B-spline in space. N control points give N - 3 spans from time 0.
class BSpline {
 public:
  /// Needs at least four control points, one in each column.
  BSpline(Eigen::Matrix3Xd control_points, double span_s);

  /// The spline of least squared jerk whose position, velocity and acceleration are those of
  /// `start` and `end`.
  static BSpline smoothest(const Motion& start, const Motion& end, double duration_s);

  /// The three control points that give a spline the position, velocity and acceleration of
  /// `motion` at the knot of the middle one.
  static Matrix3d control_points_at(const Motion& motion, double span_s);

  /// Times outside the spline are moved to its nearer end.
  Motion at(double time_s) const;

  const Eigen::Matrix3Xd& control_points() const { return control_points_; }
  double span_s() const { return span_s_; }
  double duration_s() const { return span_s_ * double(control_points_.cols() - 3); }

 private:
  Eigen::Matrix3Xd control_points_;
  double span_s_;
};

}  // namespace eyas
