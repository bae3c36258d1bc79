#include "eyas/robots/quadrotor/experts/clearance.h"

#include <algorithm>

namespace eyas::quadrotor {

SceneField::SceneField(const Scene& scene, const Vector3d& drift_m)
    : scene_(scene), drift_m_(drift_m) {}

Clearance SceneField::at(const Vector3d& position_world) const {
  constexpr double limit_m = 1.2;
  constexpr float nudge_m = 0.01F;
  const Vector3d centre = position_world - drift_m_;
  if (scene_.clearance_bound(centre, limit_m) >= limit_m) return {limit_m};
  const PointBatch::Values zero = PointBatch::Values::Zero();
  PointBatch points{centre, nudge_m, zero, zero, zero};
  points.x[1] = points.y[2] = points.z[3] = nudge_m;
  scene_.measure({&points, 1}, limit_m);
  const PointBatch::Values& distances_m = points.clearance_m;
  return {distances_m[0], ((distances_m.segment<3>(1) - distances_m[0]) / nudge_m).cast<double>()};
}

Clearance Surroundings::at(const Vector3d& position_world) const {
  Clearance nearest = field.at(position_world);
  for (const int axis : {0, 1, 2}) {
    const double above_m = position_world[axis] - bounds.min()[axis];
    const double below_m = bounds.max()[axis] - position_world[axis];
    if (above_m < nearest.distance_m) nearest = {above_m, Vector3d::Unit(axis)};
    if (below_m < nearest.distance_m) nearest = {below_m, -Vector3d::Unit(axis)};
  }
  return nearest;
}

bool Surroundings::is_clear(const Vector3d& from_world, const Vector3d& to_world,
                            double clearance_m) const {
  constexpr double shortest_step_m = 0.15;
  const Vector3d backward = (from_world - to_world).normalized();
  for (double left_m = (to_world - from_world).norm(), back_m = 0; back_m < left_m;) {
    const double spare_m = at(to_world + back_m * backward).distance_m - clearance_m;
    if (spare_m < 0) return false;
    back_m += std::max(spare_m, shortest_step_m);
  }
  return true;
}

}  // namespace eyas::quadrotor
