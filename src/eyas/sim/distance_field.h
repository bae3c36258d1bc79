#pragma once

#include <vector>

#include "eyas/io/voxel_grid.h"

namespace eyas {

/// The distance from the centre of each voxel to the centre of the nearest occupied one.
class DistanceField {
 public:
  explicit DistanceField(const VoxelGrid& grid);

  /// At the voxel with this offset in the grid.
  float at(int64_t offset) const { return metres_[offset]; }

  /// Trilinear, at a position in voxels from the centre of the first. Clamped to the grid.
  float interpolate(const Eigen::Array3f& position_cells) const;

 private:
  Eigen::Array3i counts_;
  std::vector<float> metres_;
};

}  // namespace eyas
