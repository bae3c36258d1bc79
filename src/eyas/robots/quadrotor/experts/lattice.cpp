#include "eyas/robots/quadrotor/experts/lattice.h"

#include <algorithm>
#include <numeric>

#include "eyas/robots/quadrotor/experts/lattice_kernels.h"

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

/// A family's endings in the world's axes, as their mean and what each adds to it.
struct Bundle {
  Eigen::Matrix<double, 3, 2> mean;  ///< Of the position, and of the velocity.
  Eigen::Vector2f reach;             ///< The most that any adds to each.
  Ending spread;
  Values touched = Values::Zero();  ///< Once it has hit something, a trajectory stays hit.

  Bundle(const Ending& ending, const Eigen::Matrix3f& turn) {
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
  }

  /// `free_world` is the slice's `free`.
  void place(const Slice& slice, const Vector3d& free_world, PointBatch& points) const {
    const Eigen::Vector2f mix(slice.of_position, slice.of_velocity);
    points.centre_world = free_world + mean * mix.cast<double>();
    points.radius_m = mix.cwiseAbs().dot(reach);
    for (int axis = 0; Values* offsets : {&points.x, &points.y, &points.z}) {
      blend(mix[0], spread[axis].data(), mix[1], spread[3 + axis].data(), PointBatch::size,
            offsets->data());
      ++axis;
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

  std::vector<Values> costs(const std::vector<Manoeuvre<Values>>& families) const {
    std::vector<Values> costs;
    std::vector<Bundle> bundles;
    costs.reserve(families.size());
    bundles.reserve(families.size());
    for (const Manoeuvre<Values>& family : families) {
      const Ending ending = course.ending(family);
      costs.emplace_back(detour(family, ending) + effort(ending));
      bundles.emplace_back(ending, world_from_course.linear().cast<float>());
    }
    add_danger(bundles, costs);
    return costs;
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

  /// All families go forward together, so that each time takes one look at the scene.
  void add_danger(std::vector<Bundle>& bundles, std::vector<Values>& costs) const {
    // Fast flight is less exact, so it is held further off.
    Hazard hazard{radius_m, float(options.margin_m + options.margin_per_m * course.length_m()),
                  float(options.touch_m + 0.008 * course.length_m())};
    float weight_left = 0;
    for (const Slice& slice : slices.positions) weight_left += slice.weight;
    std::vector<size_t> flying(bundles.size());
    std::iota(flying.begin(), flying.end(), 0);
    std::vector<PointBatch> batches(bundles.size());
    for (const Slice& slice : slices.positions) {
      const Vector3d free_world = world_from_course * slice.free;
      for (size_t i = 0; i < flying.size(); ++i)
        bundles[flying[i]].place(slice, free_world, batches[i]);
      site.scene->measure(std::span(batches).first(flying.size()), radius_m + hazard.margin_m);

      hazard.nearness_weight = float(options.nearness_weight) * slice.weight;
      hazard.collision_weight = float(options.collision_weight) * weight_left;
      weight_left -= slice.weight;
      size_t kept = 0;
      for (size_t i = 0; i < flying.size(); ++i) {
        const size_t family = flying[i];
        const bool all_hit =
            pay_for_hazard(hazard, fence(batches[i]), batches[i].clearance_m.data(),
                           PointBatch::size, bundles[family].touched.data(), costs[family].data());
        if (!all_hit) flying[kept++] = family;
      }
      flying.resize(kept);
    }
  }

  FencedPoints fence(const PointBatch& points) const {
    FencedPoints fenced{{points.x.data(), points.y.data(), points.z.data()}};
    for (const int axis : {0, 1, 2}) {
      fenced.low[axis] = float(site.bounds.min()[axis] - points.centre_world[axis]);
      fenced.high[axis] = float(site.bounds.max()[axis] - points.centre_world[axis]);
    }
    return fenced;
  }
};

}  // namespace

void LatticeOptions::describe(Options& options) {
  options.add("margin_m", margin_m, "The gap below which obstacles cost", {0.2, 3});
  options.add("margin_per_m", margin_per_m, "Added to that for each metre of a trajectory",
              {0, 0.2});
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
  const std::vector<Values> all_costs = scorer.costs(families_);
  Label label;
  for (size_t i = 0; i < families_.size(); ++i) {
    const Manoeuvre<Values>& family = families_[i];
    const Values& costs = all_costs[i];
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
