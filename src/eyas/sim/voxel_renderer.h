#pragma once

#include <memory>
#include <span>

#include "eyas/core/camera.h"
#include "eyas/io/voxel_grid.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace eyas {

/// Casts rays at the exposed faces of a grid's occupied voxels, with Embree.
class VoxelRenderer {
 public:
  explicit VoxelRenderer(const VoxelGrid& grid);

  /// As `Scene::render`.
  void render(const Camera& camera, const Isometry3d& world_from_optical, double range_m,
              std::span<float> depth_m) const;

 private:
  Vector3d corner_world_;
  double voxel_m_;
  std::shared_ptr<RTCDeviceTy> device_;
  std::shared_ptr<RTCSceneTy> faces_;  ///< In voxels from the corner.
};

}  // namespace eyas
