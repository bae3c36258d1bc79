#pragma once

#include <cstdint>
#include <vector>

#include "eyas/robots/quadrotor/experts/clearance.h"
#include "eyas/robots/quadrotor/onboard/sensors.h"

namespace eyas::quadrotor {

/// Occupancy fused from depth images, and its distance field, in a box that moves with the camera.
/// What has not been seen counts as free.
///
/// Only voxels that have been hit are visited: each is projected into the image to see whether a
/// ray now passes through it, which costs far less than walking every ray.
class LocalMap final : public ClearanceField {
 public:
  /// Readings beyond `range_m` only clear space.
  LocalMap(double voxel_m, double range_m);

  /// The image holds depth along the axis, and has no distortion.
  void fuse(const DepthFrame& frame);

  /// Trilinear in the distances between voxels' centres, up to 7.5 voxels.
  Clearance at(const Vector3d& position_world) const override;

 private:
  using Cell = Eigen::Array3i;

  /// Log odds, in steps of one hit or miss.
  struct Evidence {
    uint8_t level : 7 = 0;
    bool hit_now : 1 = false;
  };

  Evidence& evidence_at(const Cell& cell);
  void forget_far_from(const Cell& eye);
  void mark_hits(const DepthFrame& frame, const Cell& eye);
  void weigh_evidence(const DepthFrame& frame);
  void rebuild_field(const Cell& eye);
  void add_to_field(const Cell& cell);

  double voxel_m_;
  double range_m_;
  int frames_ = 0;

  std::vector<Evidence> evidence_;  ///< A ring in each axis.
  std::vector<Cell> suspects_;      ///< The cells with any evidence.

  Cell field_corner_ = Cell::Zero();
  std::vector<uint8_t> field_;
};

}  // namespace eyas::quadrotor
