#include "eyas/sim/voxel_map.h"

#include <algorithm>
#include <numbers>

namespace eyas {

using Eigen::Vector3i;

double VoxelMap::clearance_bound(const Vector3d& position_world, double limit_m) const {
  const Vector3i cell = grid_.cell_near(position_world);
  const double half_diagonal_m = std::numbers::sqrt3 / 2 * grid_.voxel_m();
  return std::min(limit_m, field_.at(grid_.offset_of(cell)) - half_diagonal_m -
                               (position_world - grid_.centre_of(cell)).norm());
}

double VoxelMap::clearance(const Vector3d& position_world, double limit_m) const {
  if (clearance_bound(position_world, limit_m) >= limit_m) return limit_m;
  double nearest_m2 = limit_m * limit_m;
  const auto measure = [&](const Vector3i& cell) {
    if (grid_[cell] != Voxel::occupied) return;
    const Eigen::Array3d offset = position_world - grid_.centre_of(cell);
    nearest_m2 = std::min(nearest_m2, (offset.abs() - grid_.voxel_m() / 2).max(0).square().sum());
  };
  for_each_cell(grid_.cell_near(position_world.array() - limit_m),
                grid_.cell_near(position_world.array() + limit_m), measure);
  return nearest_m2 < limit_m * limit_m ? std::sqrt(nearest_m2) : limit_m;
}

void VoxelMap::measure(std::span<PointBatch> batches, double limit_m) const {
  // On average over directions, a voxel's surface is this far out from its centre.
  const auto surface_m = float(0.65 * grid_.voxel_m());
  const auto cells_per_m = float(1 / grid_.voxel_m());
  for (PointBatch& points : batches) {
    const double reach_m = points.radius_m + limit_m;
    if (clearance_bound(points.centre_world, reach_m) >= reach_m) {
      points.clearance_m.setConstant(float(limit_m));
      continue;
    }
    const Eigen::Array3f centre_m =
        (points.centre_world - grid_.centre_of(Vector3i::Zero())).cast<float>();
    for (int i = 0; i < PointBatch::size; ++i) {
      const Eigen::Array3f offset_m(points.x[i], points.y[i], points.z[i]);
      points.clearance_m[i] = field_.interpolate((centre_m + offset_m) * cells_per_m);
    }
    points.clearance_m = (points.clearance_m - surface_m).min(float(limit_m));
  }
}

Outlines VoxelMap::section(double height_m) const {
  Outlines runs;
  const int z = grid_.cell_near({0, 0, height_m}).z();
  const auto corner = [&](int x, int y) -> Eigen::Vector2d {
    return grid_.box().min().head<2>() + Eigen::Vector2d(x, y) * grid_.voxel_m();
  };
  for (int y = 0; y < grid_.counts().y(); ++y) {
    for (int x = 0; x < grid_.counts().x(); ++x) {
      const int first = x;
      while (x < grid_.counts().x() && grid_[{x, y, z}] == Voxel::occupied) ++x;
      if (x == first) continue;
      runs.push_back({corner(first, y), corner(x, y), corner(x, y + 1), corner(first, y + 1)});
    }
  }
  return runs;
}

}  // namespace eyas
