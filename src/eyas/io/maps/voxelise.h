#pragma once

#include "eyas/io/maps/geometry.h"
#include "eyas/io/voxel_grid.h"

namespace eyas {

/// A face within this part of a voxel of its boundary counts as lying on it.
inline constexpr double voxel_tolerance = 1e-3;

/// Occupies each voxel that a triangle passes through and, with `solid`, the inside of each closed
/// part whose faces point out. One whose faces point in is a room or a cavity. The triangles must
/// be finite and lie in the grid. Throws InputError if they are so large as to take minutes.
void voxelise_mesh(const Geometry& mesh_world, bool solid, VoxelGrid& grid);

}  // namespace eyas
