#include "eyas/io/voxel_grid.h"

#include <fmt/format.h>

#include "eyas/core/error.h"

namespace eyas {
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr int64_t voxel_limit = 1 << 16;  // Or a fuzzer would spend its time filling grids.
#else
constexpr int64_t voxel_limit = VoxelGrid::max_voxels;
#endif

}  // namespace

VoxelGrid::VoxelGrid(const Vector3d& corner_world, const Vector3d& counts, double voxel_m,
                     Voxel fill)
    : corner_(corner_world), voxel_m_(voxel_m) {
  if (!corner_world.allFinite() || !counts.allFinite() || counts.minCoeff() < 1) {
    throw InputError("the map has no finite extent");
  }
  if (counts.prod() > double(voxel_limit)) {
    throw InputError(
        fmt::format("{:.0f} x {:.0f} x {:.0f} voxels of {} m is over the limit of {} voxels",
                    counts.x(), counts.y(), counts.z(), voxel_m, voxel_limit));
  }
  counts_ = counts.cast<int>();
  voxels_.assign(counts_.prod(), fill);
}

}  // namespace eyas
