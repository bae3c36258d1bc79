#include "eyas/robots/quadrotor/worlds/scatter.h"

#include "eyas/sim/solid_scene.h"

namespace eyas::quadrotor {

void Scatter::add(const Solid& solid) {
  if (solid.distance(route_.start_world) >= keep_clear_m_ &&
      solid.distance(route_.goal_world) >= keep_clear_m_) {
    solids_.push_back(solid);
  }
}

void Scatter::poisson(double per_m2, const std::function<void(const Vector3d&)>& place) {
  for (int left = random_.poisson(per_m2 * bounds_.sizes().head<2>().prod()); left > 0; --left) {
    place({random_.uniform(bounds_.min().x(), bounds_.max().x()),
           random_.uniform(bounds_.min().y(), bounds_.max().y()), 0});
  }
}

void Scatter::add_trunk(const Vector3d& foot_world, double radius_m, double lean_rad) {
  constexpr double buried_m = 0.5;
  const double height_m = bounds_.max().z() + 6;
  const double lean = random_.uniform(0, lean_rad);
  const Matrix3d rotation = rotation_from_rpy(0, lean, random_.symmetric(pi));
  add(Solid::cylinder(foot_world + rotation.col(2) * (height_m / 2 - buried_m), radius_m, height_m,
                      rotation));
}

void Scatter::add_block(const Vector3d& centre_world, Range edge_m) {
  const Vector3d size_m{random_.uniform(edge_m), random_.uniform(edge_m), random_.uniform(edge_m)};
  add(Solid::box(centre_world, size_m, any_rotation()));
}

Matrix3d Scatter::any_rotation() {
  const Quaterniond turn{random_.normal(), random_.normal(), random_.normal(), random_.normal()};
  return turn.normalized().toRotationMatrix();
}

Site Scatter::finish_as_island() {
  constexpr double abyss_m = -1000;
  const Vector3d middle = bounds_.center();
  solids_.push_back(
      Solid::box({middle.x(), middle.y(), -0.5}, {bounds_.sizes().x(), bounds_.sizes().y(), 1}));
  return {std::make_shared<SolidScene>(std::move(solids_), abyss_m), bounds_, route_};
}

Site Scatter::finish() {
  return {std::make_shared<SolidScene>(std::move(solids_), 0), bounds_, route_};
}

}  // namespace eyas::quadrotor
