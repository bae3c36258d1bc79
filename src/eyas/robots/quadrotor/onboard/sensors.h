#pragma once

#include "eyas/core/camera.h"
#include "eyas/core/frames.h"
#include "eyas/core/time.h"

namespace eyas::quadrotor {

struct Odometry {
  Nanoseconds stamp = 0;
  Vector3d position_world = Vector3d::Zero();
  Vector3d velocity_world = Vector3d::Zero();
  Quaterniond world_from_body = Quaterniond::Identity();
  Vector3d rates_body = Vector3d::Zero();

  bool is_valid() const {
    return position_world.allFinite() && velocity_world.allFinite() &&
           std::abs(world_from_body.norm() - 1) < 0.01;
  }
  Isometry3d pose() const { return make_pose(world_from_body.toRotationMatrix(), position_world); }
  double yaw_rad() const { return azimuth(world_from_body * Vector3d::UnitX()); }
};

/// A depth image with all that is needed to place it in the world.
struct DepthFrame {
  Nanoseconds stamp = 0;
  DepthImage image;
  Camera camera;
  Isometry3d world_from_optical = Isometry3d::Identity();  ///< By odometry, at the stamp.
  bool along_ray = false;  ///< Pixels hold range along their ray, not depth along the axis.
};

}  // namespace eyas::quadrotor
