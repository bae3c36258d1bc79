#pragma once

#include <vector>

#include "eyas/core/options.h"
#include "eyas/robots/quadrotor/onboard/course.h"
#include "eyas/robots/quadrotor/worlds/site.h"
#include "eyas/sim/episode.h"

namespace eyas::quadrotor {

/// Costs are relative to that of stopping, which is 1.
struct LatticeOptions {
  double margin_m = 0.65;
  double margin_per_m = 0;
  double touch_m = 0.09;
  double nearness_weight = 1.4;
  double collision_weight = 8;
  double detour_weight = 0.5;
  double effort_weight = 0.002;

  void describe(Options& options);
};

/// An expert that sees the map. About each of a few anchor actions it scores a lattice of smooth
/// trajectories, and it labels every anchor with the best of them.
class Lattice {
 public:
  explicit Lattice(const LatticeOptions& options);

  /// The same for every `Lattice`.
  static std::vector<Action> anchors();

  /// `world_from_course` is at the robot's true position.
  Label plan(const Course& course, const Isometry3d& world_from_course, const Site& site,
             double robot_radius_m) const;

 private:
  using Values = PointBatch::Values;

  LatticeOptions options_;
  std::vector<Manoeuvre<Values>> families_;  ///< One for each anchor.
};

}  // namespace eyas::quadrotor
