#include "eyas/robots/quadrotor/worlds/clutter.h"

#include <algorithm>
#include <array>

#include "eyas/robots/quadrotor/worlds/scatter.h"

namespace eyas::quadrotor {
namespace {

/// Each kind of clutter adds itself at a `density` where 1 is hard at 3 m/s.
struct Kinds {
  Scatter& scatter;
  Random& random;
  const Route& route;
  double ceiling_m;

  Vector3d raised(const Vector3d& ground, double low_m, double high_m) const {
    return ground + Vector3d(0, 0, random.uniform(low_m, high_m));
  }
  Matrix3d any_heading() const { return rotation_from_rpy(0, 0, random.symmetric(pi)); }

  void trunks(double density) const {
    const double typical_m = random.uniform(0.15, 0.45);
    const double lean_rad = radians(random.chance(0.7) ? 12 : 30);
    scatter.poisson(density * 0.11 / (typical_m + 0.25), [&](const Vector3d& ground) {
      scatter.add_trunk(ground, typical_m * random.uniform(0.7, 1.3), lean_rad);
    });
  }

  void poles_and_wires(double density) const {
    scatter.poisson(density * 0.2, [&](const Vector3d& ground) {
      const double radius_m = random.log_uniform(0.025, 0.1);
      if (random.chance(0.6)) return scatter.add_trunk(ground, radius_m, radians(15));
      const Vector3d centre = raised(ground, 0.3, ceiling_m);
      const double length_m = random.uniform(2, 6);
      const Matrix3d tipped = rotation_from_rpy(0, pi / 2 + random.symmetric(0.5), 0);
      scatter.add(Solid::cylinder(centre, radius_m, length_m, any_heading() * tipped));
    });
  }

  void blocks(double density) const {
    const double largest_m = random.uniform(1.5, 3.6);
    const double per_m3 = density * 0.16 / (largest_m * largest_m);
    scatter.poisson(per_m3 * (ceiling_m + 2), [&](const Vector3d& ground) {
      scatter.add_block(raised(ground, -1, ceiling_m + 1), {largest_m / 7, largest_m});
    });
  }

  /// Crowns of ragged tiers that narrow toward the top.
  void trees(double density) const {
    const double typical_m = random.uniform(0.4, 1.1);
    scatter.poisson(density * 0.2 / (typical_m + 0.25), [&](const Vector3d& ground) {
      const double radius_m = typical_m * random.uniform(0.7, 1.3);
      const double top_m = random.uniform(2, ceiling_m + 3);
      scatter.add(Solid::cylinder(ground, radius_m / 6, 2 * top_m));
      double height_m = random.uniform(0.2, 1.4);
      while (height_m < top_m) {
        const double reach_m = radius_m * (1.1 - 0.8 * height_m / top_m);
        const double thickness_m = random.uniform(0.1, 0.7);
        const Vector3d offset{random.symmetric(0.15), random.symmetric(0.15), height_m};
        const Vector3d size_m{reach_m * random.uniform(1, 2), reach_m * random.uniform(1, 2),
                              thickness_m};
        const Matrix3d droop = rotation_from_rpy(random.symmetric(0.3), 0, 0);
        scatter.add(Solid::box(ground + offset, size_m, any_heading() * droop));
        height_m += thickness_m + random.uniform(0, 0.35);
      }
    });
  }

  /// Bare trunks under wide crowns, some of which hang nearly to the ground.
  void canopy(double density) const {
    scatter.poisson(density * 0.24, [&](const Vector3d& ground) {
      scatter.add_trunk(ground, random.uniform(0.08, 0.3), radians(4));
      const double radius_m = random.uniform(0.6, 1.5);
      const double hem_m = random.uniform(0.3, 2.6);
      for (int bough = 0; bough < 6; ++bough) {
        const double rise_m = random.uniform(0.3, 2);
        const Vector3d out =
            radius_m * std::min(0.7, 0.5 * rise_m) * direction_from_angles(random.symmetric(pi), 0);
        scatter.add_block(ground + out + Vector3d(0, 0, hem_m + rise_m),
                          {0.25 * radius_m, 1.1 * radius_m});
      }
    });
  }

  void panels(double density) const {
    scatter.poisson(density * 0.05, [&](const Vector3d& ground) {
      const double height_m = random.chance(0.6) ? ceiling_m + 2 : random.uniform(0.6, 2.2);
      const Vector3d size_m{random.uniform(0.05, 0.6), random.uniform(0.8, 3.5), 2 * height_m};
      scatter.add(Solid::box(ground, size_m, any_heading()));
    });
  }

  /// A wall across the way, with a door in it unless it is a dead end.
  void wall(bool dead_end) const {
    constexpr double length_m = 60;
    const double door_m = dead_end ? 0 : random.uniform(1, 2.5);
    const Vector3d door{random.uniform(0.3, 0.8) * route.goal_world.x(), random.symmetric(2), 0};
    const Matrix3d turn = rotation_from_rpy(0, 0, random.symmetric(0.5));
    for (const double side : {-1, 1}) {
      scatter.add(Solid::box(door + side * turn.col(1) * (length_m + door_m) / 2,
                             {0.2, length_m, 2 * ceiling_m + 30}, turn));
    }
  }

  /// A ceiling, and a wall on either side.
  void corridor() const {
    const double lowest_m = std::max(route.start_world.z(), route.goal_world.z()) + 0.9;
    scatter.add(Solid::box(raised({20, 0, 0}, lowest_m, ceiling_m), {120, 60, 0.2}));
    const Matrix3d turn = rotation_from_rpy(0, 0, random.symmetric(0.1));
    for (const double side : {-1, 1}) {
      scatter.add(Solid::box({0, side * random.uniform(1, 4), 0}, {120, 0.2, 2 * ceiling_m}, turn));
    }
  }
};

Route draw_route(double speed_mps, Random& random) {
  const double distance_m = random.chance(0.15)
                                ? random.uniform(1.5, 7)
                                : 3 + std::min(speed_mps, 8.0) * random.uniform(2, 5.5);
  const double height_m = random.chance(0.9) ? random.uniform(0.8, 2.2) : random.uniform(2, 7);
  const double slope_rad = random.chance(0.9) ? random.symmetric(0.05) : random.symmetric(1.2);
  const double climb_m = std::clamp(distance_m * std::sin(slope_rad), 0.8 - height_m, 6.0);
  const double level_m = std::sqrt(distance_m * distance_m - climb_m * climb_m);
  return {{0, 0, height_m}, {level_m, 0, height_m + climb_m}};
}

}  // namespace

Site draw_clutter(double speed_mps, Random& random) {
  Route route = draw_route(speed_mps, random);
  const double ceiling_m = std::max(route.start_world.z(), route.goal_world.z()) + 2.5;
  AlignedBox3d bounds(Vector3d(-3, -12, 0), Vector3d(route.goal_world.x() + 10, 12, ceiling_m));
  const bool island = speed_mps < 4 && random.chance(0.45);
  if (island) {
    route.goal_world = rotation_from_rpy(0, 0, random.uniform(0, pi / 4)) * route.goal_world;
    const auto margin_m = [&] { return random.log_uniform(0.5, 5); };
    bounds = {
        Vector3d{-margin_m(), -margin_m(), 0},
        Vector3d{route.goal_world.x() + margin_m(), route.goal_world.y() + margin_m(), ceiling_m}};
  }
  Scatter scatter(bounds, route, random.uniform(0.5, 0.7 + 0.25 * speed_mps), random);
  const Kinds kinds{scatter, random, route, ceiling_m};

  constexpr std::array menu{&Kinds::trunks, &Kinds::trunks, &Kinds::trunks,
                            &Kinds::blocks, &Kinds::blocks, &Kinds::blocks,
                            &Kinds::trees,  &Kinds::trees,  &Kinds::canopy,
                            &Kinds::canopy, &Kinds::panels, &Kinds::poles_and_wires};
  const double density = random.uniform(0.35, 1.1) * std::min(1.1, 6 / (speed_mps + 3));
  const int mixed = random.chance(0.6) ? 1 : 2;
  for (int i = 0; i < mixed; ++i) (kinds.*menu[random.below(menu.size())])(density / mixed);
  if (island) return scatter.finish_as_island();
  if (random.chance(0.1)) kinds.wall(random.chance(0.3));
  if (random.chance(0.1)) kinds.corridor();
  return scatter.finish();
}

}  // namespace eyas::quadrotor
