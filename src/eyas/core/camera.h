#pragma once

#include <array>
#include <vector>

#include <Eigen/Core>

namespace eyas {

/// A pinhole camera with ROS's `plumb_bob` distortion. Pixel centres are at whole coordinates.
struct Camera {
  int width = 0;
  int height = 0;
  double fx = 0;
  double fy = 0;
  double cx = 0;
  double cy = 0;
  std::array<double, 5> distortion{};  ///< k1, k2, p1, p2, k3.

  /// Square pixels, centred, and no distortion.
  static Camera with_field_of_view(int width, int height, double horizontal_rad);

  /// The pixel that sees the optical direction (x, y, 1), and its inverse.
  Eigen::Vector2d project(const Eigen::Vector2d& direction) const;
  Eigen::Vector2d unproject(const Eigen::Vector2d& pixel) const;

  int pixel_count() const { return width * height; }
  bool operator==(const Camera& other) const;
};

/// Metres, row by row, as in REP 118: -Inf is too near, +Inf is too far, and NaN or 0 is no
/// reading.
struct DepthImage {
  int width = 0;
  int height = 0;
  std::vector<float> metres;
};

}  // namespace eyas
