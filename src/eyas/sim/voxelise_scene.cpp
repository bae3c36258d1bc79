#include "eyas/sim/voxelise_scene.h"

namespace eyas {
namespace {

using Eigen::Vector3i;

/// Halves the block from `first` to `last` until it is clear of all solids or is one voxel.
void mark(const Scene& scene, const Vector3i& first, const Vector3i& last, VoxelGrid& grid) {
  const Vector3i counts = last - first + Vector3i::Ones();
  const Vector3d centre_world = (grid.centre_of(first) + grid.centre_of(last)) / 2;
  const double radius_m = counts.cast<double>().norm() * grid.voxel_m() / 2;
  if (first == last) {
    if (scene.clearance(centre_world, radius_m) < radius_m) grid[first] = Voxel::occupied;
    return;
  }
  if (scene.clearance_bound(centre_world, radius_m) >= radius_m) return;
  int axis = 0;
  const int half = counts.maxCoeff(&axis) / 2;
  mark(scene, first, last - Vector3i::Unit(axis) * (counts[axis] - half), grid);
  mark(scene, first + Vector3i::Unit(axis) * half, last, grid);
}

}  // namespace

VoxelGrid voxelise_scene(const Scene& scene, const AlignedBox3d& region_world, double voxel_m) {
  const Vector3d counts = (region_world.sizes().array() / voxel_m - 1e-6).ceil();
  VoxelGrid grid(region_world.min(), counts, voxel_m, Voxel::free);
  mark(scene, Vector3i::Zero(), grid.counts() - Vector3i::Ones(), grid);
  return grid;
}

}  // namespace eyas
