#pragma once

#include "eyas/io/maps/geometry.h"
#include "eyas/sim/scene.h"

namespace eyas {

/// The surface of a scene of solids or of voxels. Endless ground is cut to `region_world`.
Geometry mesh_of(const Scene& scene, const AlignedBox3d& region_world);

}  // namespace eyas
