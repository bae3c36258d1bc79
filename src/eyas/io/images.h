#pragma once

#include "eyas/core/camera.h"
#include "eyas/io/files.h"

namespace eyas {

/// Reads a 16-bit grey PNG of millimetres, or an `.npy` array of float metres, of at most 8192
/// pixels a side. Throws InputError naming the file.
DepthImage read_depth_image(const fs::path& path);

}  // namespace eyas
