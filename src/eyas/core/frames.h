#pragma once

#include <cmath>

#include <Eigen/Geometry>

// World: z up. Body: x forward, y left, z up. Optical: z forward, x right, y down.
// `a_from_b` takes coordinates in frame b to frame a.

namespace eyas {

using Eigen::AlignedBox3d;
using Eigen::Isometry3d;
using Eigen::Matrix3d;
using Eigen::Quaterniond;
using Eigen::Vector3d;

inline constexpr double pi = 3.14159265358979323846;
inline constexpr double gravity_mps2 = 9.81;

constexpr double radians(double angle_deg) { return angle_deg * pi / 180; }
constexpr double degrees(double angle_rad) { return angle_rad * 180 / pi; }

/// The same angle in [-pi, pi].
inline double wrap_angle(double angle_rad) { return std::remainder(angle_rad, 2 * pi); }

/// The angle of `vector` about z, from x toward y.
inline double azimuth(const Vector3d& vector) { return std::atan2(vector.y(), vector.x()); }

/// The angle of `vector` above the xy plane.
inline double elevation(const Vector3d& vector) {
  return std::atan2(vector.z(), vector.head<2>().norm());
}

inline Vector3d direction_from_angles(double azimuth_rad, double elevation_rad) {
  const double level = std::cos(elevation_rad);
  return {level * std::cos(azimuth_rad), level * std::sin(azimuth_rad), std::sin(elevation_rad)};
}

/// Yaw about z, then pitch about the new y, then roll about the new x, as in ROS.
inline Matrix3d rotation_from_rpy(double roll_rad, double pitch_rad, double yaw_rad) {
  return (Eigen::AngleAxisd(yaw_rad, Vector3d::UnitZ()) *
          Eigen::AngleAxisd(pitch_rad, Vector3d::UnitY()) *
          Eigen::AngleAxisd(roll_rad, Vector3d::UnitX()))
      .toRotationMatrix();
}

/// The rotation of a camera that looks straight ahead.
inline Matrix3d body_from_forward_optical() {
  return (Matrix3d() << 0, 0, 1, -1, 0, 0, 0, -1, 0).finished();
}

inline Isometry3d make_pose(const Matrix3d& rotation, const Vector3d& translation) {
  Isometry3d pose = Isometry3d::Identity();
  pose.linear() = rotation;
  pose.translation() = translation;
  return pose;
}

}  // namespace eyas
