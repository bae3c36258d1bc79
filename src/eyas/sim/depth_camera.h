#pragma once

#include "eyas/core/options.h"
#include "eyas/core/random.h"
#include "eyas/sim/scene.h"

namespace eyas {

/// A depth camera on a robot, with the faults of a real stereo one.
struct DepthCamera {
  std::filesystem::path calibration;
  int width = 64;
  int height = 48;
  double fov_deg = 90;
  double pixel_aspect = 1;
  Eigen::Vector2d centre{0.5, 0.5};
  Vector3d position_m = Vector3d::Zero();
  Vector3d rpy_deg = Vector3d::Zero();
  double rate_hz = 15;
  double latency_s = 0.033;
  double min_range_m = 0.1;
  double range_m = 12;
  bool far_is_zero = false;
  double noise_per_m = 0.005;
  double missing = 0.05;
  double edge_missing = 0;
  double holes = 0;

  void describe(Options& options);

  /// If a calibration file is named, takes the lens from it, and the height that keeps its shape.
  void load_calibration();

  Camera intrinsics() const;
  Isometry3d body_from_optical() const;

  void capture(const Scene& scene, const Isometry3d& world_from_body, Random& random,
               DepthImage& image) const;
};

}  // namespace eyas
