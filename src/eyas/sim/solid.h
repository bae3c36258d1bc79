#pragma once

#include <vector>

#include "eyas/core/frames.h"

namespace eyas {

/// A box, or a cylinder about its own z axis.
struct Solid {
  enum class Kind { box, cylinder };

  Kind kind;
  Vector3d centre_world;
  Matrix3d world_from_solid;
  Vector3d half_size_m;  ///< For a cylinder: radius, radius, half the height.

  static Solid box(const Vector3d& centre_world, const Vector3d& size_m,
                   const Matrix3d& world_from_solid = Matrix3d::Identity()) {
    return {Kind::box, centre_world, world_from_solid, size_m / 2};
  }
  static Solid cylinder(const Vector3d& centre_world, double radius_m, double height_m,
                        const Matrix3d& world_from_solid = Matrix3d::Identity()) {
    return {Kind::cylinder, centre_world, world_from_solid, {radius_m, radius_m, height_m / 2}};
  }

  /// 0 inside.
  double distance(const Vector3d& position_world) const {
    const Vector3d local = world_from_solid.transpose() * (position_world - centre_world);
    Vector3d outside = local.cwiseAbs() - half_size_m;
    if (kind == Kind::cylinder) outside.head<2>() << local.head<2>().norm() - half_size_m.x(), 0;
    return outside.cwiseMax(0).norm();
  }

  AlignedBox3d bounding_box() const {
    const Vector3d reach = world_from_solid.cwiseAbs() * half_size_m;
    return {centre_world - reach, centre_world + reach};
  }

  /// The outline of its cut at `height_m`, which is empty if there is none.
  std::vector<Eigen::Vector2d> section(double height_m) const;
};

}  // namespace eyas
