#pragma once

#include "eyas/sim/distance_field.h"
#include "eyas/sim/scene.h"
#include "eyas/sim/voxel_renderer.h"

namespace eyas {

/// A scene whose solids are the occupied voxels of a grid.
class VoxelMap final : public Scene {
 public:
  explicit VoxelMap(VoxelGrid grid) : grid_(std::move(grid)), field_(grid_), renderer_(grid_) {}

  const VoxelGrid& grid() const { return grid_; }

  void render(const Camera& camera, const Isometry3d& world_from_optical, double range_m,
              std::span<float> depth_m) const override {
    renderer_.render(camera, world_from_optical, range_m, depth_m);
  }
  double clearance(const Vector3d& position_world, double limit_m) const override;
  double clearance_bound(const Vector3d& position_world, double limit_m) const override;
  void measure(std::span<PointBatch> batches, double limit_m) const override;
  Outlines section(double height_m) const override;

 private:
  VoxelGrid grid_;
  DistanceField field_;
  VoxelRenderer renderer_;
};

}  // namespace eyas
