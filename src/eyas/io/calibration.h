#pragma once

#include "eyas/core/camera.h"
#include "eyas/io/files.h"

namespace eyas {

/// Reads a camera from ROS's camera_info YAML, from a printed CameraInfo message, or from Open3D's
/// JSON. Throws InputError.
Camera read_calibration(const fs::path& path);

}  // namespace eyas
