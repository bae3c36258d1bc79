#pragma once

#include "eyas/io/files.h"
#include "eyas/io/voxel_grid.h"

namespace eyas {

/// Reads an OctoMap file. Throws InputError naming the file.
VoxelGrid read_map(const fs::path& path);

}  // namespace eyas
