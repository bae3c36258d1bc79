#pragma once

#include "eyas/core/frames.h"

namespace eyas {

/// The pose of a camera at `position_m` on a body, turned by `rpy_deg` from looking straight ahead.
inline Isometry3d body_from_mounted_optical(const Vector3d& position_m, const Vector3d& rpy_deg) {
  const Vector3d rpy = rpy_deg * radians(1);
  return make_pose(rotation_from_rpy(rpy.x(), rpy.y(), rpy.z()) * body_from_forward_optical(),
                   position_m);
}

}  // namespace eyas
