#pragma once

#include <functional>

#include <Eigen/Core>

namespace eyas {

/// The direction in which each pixel looks, through any smooth lens. The lens is asked at every
/// fourth pixel each way and the rest is interpolated, so a new camera costs less than a frame.
class Rays {
 public:
  /// Gives a unit vector. It is also asked a few pixels outside the image.
  using Lens = std::function<Eigen::Vector3d(const Eigen::Vector2d& pixel)>;

  struct Window {
    int left = 0, top = 0, right = 0, bottom = 0;  ///< Right and bottom are past its end.
  };

  /// An image is at least 2 pixels each way.
  Rays(int width, int height, const Lens& lens);

  int width() const { return width_; }
  int height() const { return height_; }

  /// A row for each pixel, of nearly unit length.
  const Eigen::ArrayX3f& directions() const { return directions_; }

  /// The most that neighbouring pixels differ by.
  float pixel_rad() const { return pixel_rad_; }

  /// Holds every pixel that looks within `radius_rad` of the unit vector `axis`.
  Window window_around(const Eigen::Vector3f& axis, float radius_rad) const;

 private:
  static constexpr int stride = 4;

  int width_;
  int height_;
  int nodes_across_;
  Eigen::MatrixX3f nodes_;
  Eigen::ArrayX3f directions_;
  float pixel_rad_ = 0;
};

}  // namespace eyas
