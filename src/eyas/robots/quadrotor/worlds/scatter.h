#pragma once

#include <functional>
#include <vector>

#include "eyas/core/random.h"
#include "eyas/robots/quadrotor/worlds/site.h"
#include "eyas/sim/solid.h"

namespace eyas::quadrotor {

/// Gathers the solids of a random site, over ground at height 0.
class Scatter {
 public:
  /// Nothing will stand within `keep_clear_m` of the ends of `route`.
  Scatter(const AlignedBox3d& bounds, const Route& route, double keep_clear_m, Random& random)
      : bounds_(bounds), route_(route), keep_clear_m_(keep_clear_m), random_(random) {}

  void add(const Solid& solid);

  /// Calls `place` at each point of a Poisson process on the ground within the bounds.
  void poisson(double per_m2, const std::function<void(const Vector3d&)>& place);

  /// A trunk that leans by up to `lean_rad`, from below the ground to far above the bounds.
  void add_trunk(const Vector3d& foot_world, double radius_m, double lean_rad);

  /// A box of any orientation, with each edge drawn from `edge_m`.
  void add_block(const Vector3d& centre_world, Range edge_m);

  Matrix3d any_rotation();

  Site finish();

  /// The same, but the ground ends at the bounds, as it does in most maps.
  Site finish_as_island();

 private:
  AlignedBox3d bounds_;
  Route route_;
  double keep_clear_m_;
  Random& random_;
  std::vector<Solid> solids_;
};

}  // namespace eyas::quadrotor
