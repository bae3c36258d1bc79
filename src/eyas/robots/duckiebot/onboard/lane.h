#pragma once

#include <array>
#include <vector>

#include <Eigen/Core>

namespace eyas::duckiebot {

using Eigen::Vector2d;

/// A place on the ground and a heading there. As a transform, it takes its own frame to its
/// parent's.
struct Pose {
  Vector2d position_m = Vector2d::Zero();
  double yaw_rad = 0;

  Vector2d operator*(const Vector2d& point_m) const;

  /// The inverse transform.
  Vector2d local(const Vector2d& point_m) const;

  /// After `length_m` along an arc that turns left by `turn_rad`.
  Pose after_arc(double length_m, double turn_rad) const;
};

/// Where the middle of the axle is in its lane, and how the lane goes on. Left is positive, as in
/// Duckietown's ROS messages.
struct LanePose {
  static constexpr double stretch_m = 0.2;
  static constexpr int action_size = 4;

  double d_m = 0;
  double phi_rad = 0;
  std::array<double, 2> bends_rad{};  ///< How far the lane turns in each of the next stretches.

  /// To and from the network's output.
  std::vector<float> encode() const;
  static LanePose decode(const std::vector<float>& action);

  double curvature_per_m() const { return bends_rad[0] / stretch_m; }

  /// The middle of the lane, `along_m` ahead of the robot, in the robot's frame.
  Pose centre_at(double along_m) const;
};

}  // namespace eyas::duckiebot
