#pragma once

#include <string_view>

#include "eyas/io/voxel_grid.h"

namespace eyas {

/// The box of known space in the bytes of a `.bt` or `.ot` file. Throws InputError.
VoxelGrid parse_octomap(std::string_view bytes);

}  // namespace eyas
