#include "eyas/sim/solid.h"

#include <algorithm>

namespace eyas {

std::vector<Eigen::Vector2d> Solid::section(double height_m) const {
  // Both kinds are drawn as prisms, whose edges pierce the plane at the outline's corners.
  const int sides = kind == Kind::box ? 4 : 12;
  const double reach = kind == Kind::box ? std::sqrt(2.0) : 1;
  const auto vertex = [&](int side, double end) -> Vector3d {
    const double angle = pi * (2 * side + 1) / sides;
    const Vector3d unit(reach * std::cos(angle), reach * std::sin(angle), end);
    return centre_world + world_from_solid * unit.cwiseProduct(half_size_m);
  };
  std::vector<Eigen::Vector2d> outline;
  Eigen::Vector2d sum = Eigen::Vector2d::Zero();
  const auto pierce = [&](const Vector3d& from, const Vector3d& to) {
    if ((from.z() < height_m) == (to.z() < height_m)) return;
    const double share = (height_m - from.z()) / (to.z() - from.z());
    sum += outline.emplace_back((from + share * (to - from)).head<2>());
  };
  for (int side = 0; side < sides; ++side) {
    pierce(vertex(side, -1), vertex(side, 1));
    for (const double end : {-1, 1}) pierce(vertex(side, end), vertex(side + 1, end));
  }
  std::ranges::sort(outline, {}, [&](const Eigen::Vector2d& corner) {
    const Eigen::Vector2d outward = corner - sum / double(outline.size());
    return std::atan2(outward.y(), outward.x());
  });
  return outline;
}

}  // namespace eyas
