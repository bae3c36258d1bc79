#pragma once

#include "eyas/io/voxel_grid.h"
#include "eyas/sim/scene.h"

namespace eyas {

/// The voxels of `region_world`, each occupied if a solid touches the sphere around it, so that
/// nothing thin is lost. A VoxelMap of the result has the distance field.
VoxelGrid voxelise_scene(const Scene& scene, const AlignedBox3d& region_world, double voxel_m);

}  // namespace eyas
