#include "eyas/sim/scene.h"

namespace eyas {

bool Scene::sweep_hits(const Vector3d& from_world, const Vector3d& to_world,
                       double radius_m) const {
  constexpr double tolerance_m = 1e-4;
  constexpr double longest_exact_m = 0.1;
  const Vector3d middle = (from_world + to_world) / 2;
  const double half_m = (to_world - from_world).norm() / 2;

  // Clearance changes no faster than position does, so the middle can vouch for the whole way.
  const double needed_m = radius_m + half_m;
  const bool exact = half_m <= longest_exact_m;
  const double clearance_m =
      exact ? clearance(middle, needed_m) : clearance_bound(middle, needed_m);
  if (clearance_m >= needed_m) return false;
  if (exact && (clearance_m < radius_m || half_m < tolerance_m)) return true;
  return sweep_hits(from_world, middle, radius_m) || sweep_hits(middle, to_world, radius_m);
}

}  // namespace eyas
