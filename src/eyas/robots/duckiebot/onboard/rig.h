#pragma once

#include <optional>

#include "eyas/core/camera.h"
#include "eyas/core/frames.h"

namespace eyas::duckiebot {

using Eigen::Vector2d;

/// A camera on a robot. The body's origin is on the ground, below the middle of the axle.
///
/// A *spot* is a place in the camera's frames, whatever their size: (0, 0) is the top left corner
/// and (1, 1) the bottom right.
struct Rig {
  Camera lens;
  Isometry3d body_from_optical = Isometry3d::Identity();

  /// From Duckietown's extrinsic calibration. `homography` takes a pixel that is rectified under
  /// `projection` to the ground, with any scale and sign. Throws InputError if no camera above the
  /// floor and looking ahead could have it.
  static Rig from_homography(const Camera& lens, const Matrix3d& projection,
                             const Matrix3d& homography);

  /// A unit vector in the body's frame.
  Vector3d ray_at(const Vector2d& spot) const;

  /// Where that ray meets the ground, or the point on it at `range_m` if that is nearer.
  Vector3d point_at(const Vector2d& spot, double range_m) const;

  /// May lie outside the frame. There is none far to the side or behind, where no lens model holds.
  std::optional<Vector2d> spot_of(const Vector3d& point_body) const;
};

}  // namespace eyas::duckiebot
