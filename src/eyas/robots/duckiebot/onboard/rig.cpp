#include "eyas/robots/duckiebot/onboard/rig.h"

#include "eyas/core/error.h"
#include "eyas/core/range.h"
#include "eyas/core/text.h"

namespace eyas::duckiebot {

Rig Rig::from_homography(const Camera& lens, const Matrix3d& projection,
                         const Matrix3d& homography) {
  // Up to scale, the columns are the body's x axis, y axis and origin in the optical frame.
  Matrix3d plane = (homography * projection).inverse();
  plane /= std::copysign(std::sqrt(plane.col(0).norm() * plane.col(1).norm()), plane(2, 0));
  if (!plane.allFinite()) throw InputError("its homography is singular");

  // A fitted homography leaves the axes a little skewed, which is shared out between them.
  const Vector3d sum = (plane.col(0).normalized() + plane.col(1).normalized()).normalized();
  const Vector3d difference = (plane.col(0).normalized() - plane.col(1).normalized()).normalized();
  Matrix3d optical_from_body;
  optical_from_body << (sum + difference) / std::sqrt(2), (sum - difference) / std::sqrt(2),
      difference.cross(sum);
  Rig rig{lens, make_pose(optical_from_body, plane.col(2)).inverse()};

  constexpr Range plausible_height_m{0.02, 0.5};
  const double height_m = rig.body_from_optical.translation().z();
  if (height_m <= 0) throw InputError("its homography puts the camera under the floor");
  if (!plausible_height_m.contains(height_m)) {
    throw InputError("its homography puts the camera " + format_rounded(height_m) +
                     " m above the floor: is it in metres?");
  }
  if (rig.ray_at({0.5, 1}).z() >= 0 || rig.ray_at({0.5, 0.5}).x() < 0.5) {
    throw InputError("its homography has the camera facing away from the road ahead");
  }
  return rig;
}

Vector3d Rig::ray_at(const Vector2d& spot) const {
  const Vector2d pixel(spot.x() * lens.width - 0.5, spot.y() * lens.height - 0.5);
  return body_from_optical.linear() * lens.unproject(pixel).homogeneous().normalized();
}

Vector3d Rig::point_at(const Vector2d& spot, double range_m) const {
  const Vector3d ray = ray_at(spot);
  const Vector3d origin = body_from_optical.translation();
  return origin + ray * origin.z() / std::max(-ray.z(), origin.z() / range_m);
}

std::optional<Vector2d> Rig::spot_of(const Vector3d& point_body) const {
  constexpr double widest_tangent = 2.5;
  const Vector3d point = body_from_optical.inverse() * point_body;
  if (point.head<2>().norm() >= widest_tangent * point.z()) return std::nullopt;
  const Vector2d pixel = lens.project(point.hnormalized());
  return Vector2d((pixel.x() + 0.5) / lens.width, (pixel.y() + 0.5) / lens.height);
}

}  // namespace eyas::duckiebot
