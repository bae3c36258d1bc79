#include "eyas/robots/quadrotor/experts/lattice.h"

#include <algorithm>

namespace eyas::quadrotor {
namespace {

using Values = PointBatch::Values;
using Ending = std::array<Values, 6>;

constexpr float left_step = 0.29F;
constexpr float up_step = 0.36F;
constexpr float half_pace = 0.1F;
constexpr float stop_pace = -0.93F;

/// Three bearings by three, each with five exits. The spare places repeat the first few.
Manoeuvre<Values> family_about(const Action& anchor) {
  Manoeuvre<Values> family;
  for (int i = 0; i < PointBatch::size; ++i) {
    constexpr std::array<float, 3> side{0, -1, 1};
    const int exit = i / 9 % 5;
    const float coarseness = anchor[2] < 1 ? 1.4F : 1;
    family.left[i] = anchor[0] + side[i % 3] * coarseness * left_step / 3;
    family.up[i] = anchor[1] + side[i / 3 % 3] * up_step / 3;
    family.pace[i] = anchor[2];
    family.exit_left[i] = 0.75F * family.left[i] + (exit <= 2 ? 0.35F * side[exit] : 0);
    family.exit_up[i] = 0.4F * family.up[i] + (exit > 2 ? 0.25F * side[exit - 2] : 0);
  }
  family.exit_left = family.exit_left.max(-1).min(1);
  return family;
}

/// A trajectory is linear in its ending. At one time: `free + of_position p + of_velocity v`.
struct Slice {
  Vector3d free;
  float of_position;
  float of_velocity;
  float weight;

  Values moved(const Ending& ending, int axis) const {
    return of_position * ending[axis] + of_velocity * ending[3 + axis];
  }
};

/// The positions and accelerations at which all trajectories of one course are scored.
struct Slices {
  std::vector<Slice> positions;
  std::vector<Slice> accelerations;

  explicit Slices(const Course& course) {
    constexpr double spacing_m = 0.36;
    constexpr double beyond_share = 0.4;
    const double horizon_s = course.horizon_s();
    const BSpline free = BSpline::smoothest(course.start(), {}, horizon_s);
    const BSpline unit = BSpline::smoothest({}, {Vector3d::UnitX(), Vector3d::UnitY()}, horizon_s);

    // Coasting on past the horizon, though not past the goal, shows what a trajectory leads to.
    const double length_m = std::max(course.length_m(), 0.1);
    const double beyond =
        std::clamp((course.goal_distance_m() - 1) / length_m - 1, 0.0, beyond_share);
    const int count = std::clamp(int(length_m / spacing_m), 9, 28);
    for (int i = 1; i <= int(count * (1 + beyond)); ++i) {
      const double share = double(i) / count;
      const Vector3d mix = unit.at(share * horizon_s).position;
      const double coasted_s = std::max(0.0, share - 1) * horizon_s;
      positions.push_back({free.at(share * horizon_s).position, float(mix.x()),
                           float(mix.y() + coasted_s), float(std::exp(-1.2 * share) / count)});
    }
    const double scale = course.time_scale() * course.time_scale();
    for (const double share : {0.2, 0.45, 0.75}) {
      const Vector3d mix = scale * unit.at(share * horizon_s).acceleration;
      accelerations.push_back({scale * free.at(share * horizon_s).acceleration, float(mix.x()),
                               float(mix.y()), 1.F / 3});
    }
  }
};

/// Scores families of trajectories on one course.
struct Scorer {
  const LatticeOptions& options;
  const Course& course;
  const Isometry3d& world_from_course;
  const Site& site;
  float radius_m;
  Slices slices{course};

  Values cost(const Manoeuvre<Values>& family) const {
    const Ending ending = course.ending(family);
    return detour(family, ending) + effort(ending) + danger(ending);
  }

  Values detour(const Manoeuvre<Values>& family, const Ending& ending) const {
    const Values bearing2 = family.left.square() + 1.5F * family.up.square();
    const Values exit2 = family.exit_left.square() + 1.5F * family.exit_up.square();
    const Values going = ((family.pace + 0.8F) / 1.8F).max(0);

    // A policy cannot see how high it may go, so it is taught not to stray far above its goal.
    const Eigen::Vector3f up = world_from_course.linear().row(2).cast<float>();
    const Values climb_m = up.x() * ending[0] + up.y() * ending[1] + up.z() * ending[2];
    const auto allowed_m = float(std::max(0.0, up.x() * course.goal_distance_m() + 1));
    return 1 - going + going * float(options.detour_weight) * (bearing2 + 0.3F * exit2) +
           0.3F * (climb_m - allowed_m).max(0).square();
  }

  Values effort(const Ending& ending) const {
    constexpr float feasible_mps2 = 13;
    Values cost = Values::Zero();
    for (const Slice& slice : slices.accelerations) {
      const auto along = [&](int axis) -> Values {
        return slice.moved(ending, axis) + float(slice.free[axis]);
      };
      const Values forward2 = along(0).square();
      const Values sideways2 = along(1).square() + 2 * along(2).square();
      const Values excess = ((forward2 + sideways2) / (feasible_mps2 * feasible_mps2) - 1).max(0);
      cost += slice.weight * (float(options.effort_weight) * sideways2 + excess);
    }
    return cost;
  }

  Values danger(const Ending& ending) const {
    // In the world's axes, as a mean and what each trajectory adds to it.
    const Eigen::Matrix3f turn = world_from_course.linear().cast<float>();
    Ending spread;
    Eigen::Matrix<double, 3, 2> mean;
    Eigen::Vector2f reach;
    for (const int part : {0, 1}) {
      const Values* from = &ending[3 * part];
      Values* to = &spread[3 * part];
      for (const int axis : {0, 1, 2}) {
        to[axis] = turn(axis, 0) * from[0] + turn(axis, 1) * from[1] + turn(axis, 2) * from[2];
        mean(axis, part) = to[axis].mean();
        to[axis] -= float(mean(axis, part));
      }
      reach[part] = std::sqrt((to[0].square() + to[1].square() + to[2].square()).maxCoeff());
    }

    // Fast flight is less exact, so it is held further off.
    const auto touch_band_m = float(options.touch_m + 0.008 * course.length_m());
    const auto margin_m = float(options.margin_m);
    const float heeded_m = radius_m + margin_m;
    Values nearness = Values::Zero();
    Values collision = Values::Zero();
    Values touched = Values::Zero();  // Once it has hit something, a trajectory stays hit.
    float weight_left = 0;
    for (const Slice& slice : slices.positions) weight_left += slice.weight;
    PointBatch points;
    for (const Slice& slice : slices.positions) {
      const Eigen::Vector2f mix(slice.of_position, slice.of_velocity);
      points.centre_world = world_from_course * slice.free + mean * mix.cast<double>();
      points.radius_m = mix.cwiseAbs().dot(reach);
      const double reach_m = points.radius_m + heeded_m;
      const double to_fence_m = std::min((points.centre_world - site.bounds.min()).minCoeff(),
                                         (site.bounds.max() - points.centre_world).minCoeff());
      const bool near_fence = to_fence_m < points.radius_m + margin_m;
      if (near_fence || site.scene->clearance_bound(points.centre_world, reach_m) < reach_m) {
        points.x = slice.moved(spread, 0);
        points.y = slice.moved(spread, 1);
        points.z = slice.moved(spread, 2);
        Values gap_m = site.scene->clearances(points, heeded_m) - radius_m;
        if (near_fence) gap_m = gap_m.min(distance_to_fence(points));
        nearness += slice.weight * (1 - gap_m.max(0) / margin_m).square();
        const Values now = (1 - gap_m / touch_band_m).min(1).max(touched);
        collision += weight_left * (now - touched);
        touched = now;
        if (touched.minCoeff() >= 1) break;
      }
      weight_left -= slice.weight;
    }
    return float(options.nearness_weight) * nearness + float(options.collision_weight) * collision;
  }

  Values distance_to_fence(const PointBatch& points) const {
    const auto along = [&](const Values& offsets, int axis) -> Values {
      return (offsets + float(points.centre_world[axis] - site.bounds.min()[axis]))
          .min(float(site.bounds.max()[axis] - points.centre_world[axis]) - offsets);
    };
    return along(points.x, 0).min(along(points.y, 1)).min(along(points.z, 2));
  }
};

}  // namespace

void LatticeOptions::describe(Options& options) {
  options.add("margin_m", margin_m, "The gap below which obstacles cost", {0.2, 3});
  options.add("touch_m", touch_m, "The gap below which slow flight counts partly as touching",
              {0.01, 0.2});
  options.add("nearness_weight", nearness_weight, "Of narrow gaps. Stopping costs 1", {0, 100});
  options.add("collision_weight", collision_weight, "Of touching", {0, 1000});
  options.add("detour_weight", detour_weight, "Of heading away from the goal", {0, 100});
  options.add("effort_weight", effort_weight, "Of squared sideways acceleration", {0, 1});
}

std::vector<Action> Lattice::anchors() {
  std::vector<Action> anchors;
  const auto add = [&](float left, float up, float pace) {
    anchors.push_back({left, up, pace, 0.75F * left, 0.4F * up});
  };
  for (int row = -1; row <= 1; ++row) {
    for (int column = -3; column <= 3; ++column)
      add(float(column) * left_step, float(row) * up_step, 1);
  }
  for (int column = -2; column <= 2; ++column) add(float(column) * 1.4F * left_step, 0, half_pace);
  for (const float row : {-1.5F, 1.5F}) add(0, row * up_step, half_pace);
  add(0, 0, stop_pace);
  return anchors;
}

Lattice::Lattice(const LatticeOptions& options) : options_(options) {
  for (const Action& anchor : anchors()) families_.push_back(family_about(anchor));
}

Label Lattice::plan(const Course& course, const Isometry3d& world_from_course, const Site& site,
                    double robot_radius_m) const {
  const Scorer scorer{options_, course, world_from_course, site, float(robot_radius_m)};
  Label label;
  for (const Manoeuvre<Values>& family : families_) {
    const Values costs = scorer.cost(family);
    const float least = costs.minCoeff();
    const auto best = std::ranges::find(costs, least) - costs.begin();
    const Action action{family.left[best], family.up[best], family.pace[best],
                        family.exit_left[best], family.exit_up[best]};

    // An anchor with only one good trajectory is a poor bet for a learner that will not be exact.
    constexpr float tolerance = 0.3F;
    const float cost = least - tolerance * std::log(((least - costs) / tolerance).exp().mean());
    if (label.costs.empty() || cost < std::ranges::min(label.costs)) label.action = action;
    label.candidates.insert(label.candidates.end(), action.begin(), action.end());
    label.costs.push_back(cost);
  }
  return label;
}

}  // namespace eyas::quadrotor
