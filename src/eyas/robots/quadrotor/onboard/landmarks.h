#pragma once

#include <optional>
#include <vector>

#include "eyas/core/frames.h"

namespace eyas::quadrotor {

/// Places that the camera should keep in view as the robot passes them.
struct Landmarks {
  static constexpr double range_m = 10;
  static constexpr double widest_bearing_rad = radians(75);

  std::vector<Vector3d> positions_world;

  /// Whether something at `offset` is in range, and not too far aside from `onward`.
  static bool is_ahead(const Vector3d& offset, const Vector3d& onward) {
    return offset.norm() < range_m &&
           std::abs(wrap_angle(azimuth(offset) - azimuth(onward))) < widest_bearing_rad;
  }

  /// The one to watch now: the nearest that is ahead.
  std::optional<Vector3d> next(const Vector3d& position_world, const Vector3d& goal_world) const {
    std::optional<Vector3d> nearest;
    for (const Vector3d& landmark : positions_world) {
      const Vector3d offset = landmark - position_world;
      if (nearest && offset.norm() >= (*nearest - position_world).norm()) continue;
      if (is_ahead(offset, goal_world - position_world)) nearest = landmark;
    }
    return nearest;
  }
};

}  // namespace eyas::quadrotor
