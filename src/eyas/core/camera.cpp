#include "eyas/core/camera.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace eyas {
namespace {

using Eigen::Vector2d;

double radial_gain(const std::array<double, 5>& lens, const Vector2d& point) {
  const double r2 = point.squaredNorm();
  return 1 + r2 * (lens[0] + r2 * (lens[1] + r2 * lens[4]));
}

/// The derivative of the bent radius by the straight one.
double radial_slope(const std::array<double, 5>& lens, const Vector2d& point) {
  const double r2 = point.squaredNorm();
  return 1 + r2 * (3 * lens[0] + r2 * (5 * lens[1] + r2 * 7 * lens[4]));
}

Vector2d tangential_shift(const std::array<double, 5>& lens, const Vector2d& point) {
  const Vector2d decentring(lens[3], lens[2]);
  return point.squaredNorm() * decentring + 2 * decentring.dot(point) * point;
}

}  // namespace

Camera Camera::with_field_of_view(int width, int height, double horizontal_rad) {
  const double focal = width / (2 * std::tan(horizontal_rad / 2));
  return {width, height, focal, focal, (width - 1) / 2.0, (height - 1) / 2.0, {}};
}

Vector2d Camera::project(const Vector2d& direction) const {
  const Vector2d bent =
      radial_gain(distortion, direction) * direction + tangential_shift(distortion, direction);
  return {fx * bent.x() + cx, fy * bent.y() + cy};
}

Vector2d Camera::unproject(const Vector2d& pixel) const {
  const Vector2d bent((pixel.x() - cx) / fx, (pixel.y() - cy) / fy);
  Vector2d direction = bent;
  if (distortion == decltype(distortion){}) return direction;
  // Newton's method on the radius. The slope is bounded, since a fitted lens may fold back.
  constexpr int max_iterations = 20;
  constexpr double least_slope = 0.2;
  for (int i = 0; i < max_iterations; ++i) {
    const Vector2d target = bent - tangential_shift(distortion, direction);
    const double radius = direction.norm();
    const double length = target.norm();
    if (length == 0) break;
    const double step = (length - radius * radial_gain(distortion, direction)) /
                        std::max(radial_slope(distortion, direction), least_slope);
    const Vector2d before = std::exchange(direction, target * ((radius + step) / length));
    if ((direction - before).squaredNorm() < 1e-14) break;
  }
  return direction;
}

bool Camera::operator==(const Camera& other) const {
  const auto fields = [](const Camera& camera) {
    return std::tie(camera.width, camera.height, camera.fx, camera.fy, camera.cx, camera.cy,
                    camera.distortion);
  };
  return fields(*this) == fields(other);
}

}  // namespace eyas
