#include "eyas/robots/quadrotor/worlds/routes.h"

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/io/csv.h"

namespace eyas::quadrotor {
namespace {

constexpr double leg_m = 0.5;
constexpr double margin_m = 0.2;
constexpr double longest_route_m = 2000;

using IsOpen = std::function<bool(const Vector3d&)>;

/// Walks on in straight stretches, each within 60 degrees of `heading_rad`, as far as it can.
Route walk(const Vector3d& start, double heading_rad, int legs, const IsOpen& is_open,
           Random& random) {
  constexpr int tries = 16;
  constexpr double chance_of_turning = 0.15;
  const auto draw_leg = [&] {
    const double aside_rad = random.symmetric(radians(60));
    return Vector3d(leg_m * direction_from_angles(heading_rad + aside_rad, random.symmetric(0.12)));
  };
  Route route{start, start};
  Vector3d leg = draw_leg();
  for (int failures = 0; legs > 0 && failures < tries;) {
    const bool open = is_open(route.goal_world + leg) && is_open(route.goal_world + leg / 2);
    if (open) {
      route.goal_world += leg;
      --legs;
    }
    failures = open ? 0 : failures + 1;
    if (!open || random.chance(chance_of_turning)) leg = draw_leg();
  }
  return route;
}

}  // namespace

void check_route(const Site& site, double radius_m, const std::string& origin) {
  const Route& route = site.route;
  for (const auto& [name, position] :
       {std::pair{"start", route.start_world}, {"goal", route.goal_world}}) {
    const std::string end = fmt::format("{}: the {} ({}, {}, {})", origin, name, position.x(),
                                        position.y(), position.z());
    if (!site.bounds.contains(position)) throw InputError(end + " is out of bounds");
    if (site.scene->clearance(position, radius_m) < radius_m) {
      throw InputError(fmt::format("{} is inside an obstacle or the ground, or within {} m of one",
                                   end, radius_m));
    }
  }
  if (route.distance_m() > longest_route_m) {
    throw InputError(fmt::format("{}: the goal is over {} m away", origin, longest_route_m));
  }
}

std::vector<Route> read_routes(const fs::path& path, Site site, double radius_m) {
  const std::vector<std::string> names{"start_x", "start_y", "start_z",
                                       "goal_x",  "goal_y",  "goal_z"};
  const CsvColumns columns = read_csv_columns(path, names);
  if (columns.lines.empty()) throw InputError(path.string() + ": lists no start and goal");
  std::vector<Route> routes;
  for (size_t row = 0; row < columns.lines.size(); ++row) {
    const std::string origin = fmt::format("{}:{}", path.string(), columns.lines[row]);
    const auto cell = [&](int column) {
      const double value = columns.values[column][row];
      if (!std::isfinite(value)) throw InputError(origin + ": " + names[column] + " has no value");
      return value;
    };
    site.route = {{cell(0), cell(1), cell(2)}, {cell(3), cell(4), cell(5)}};
    check_route(site, radius_m, origin);
    routes.push_back(site.route);
  }
  return routes;
}

Route draw_route(const Site& site, double radius_m, const IsOpen& is_known, Random& random) {
  constexpr int max_starts = 200'000;
  constexpr int max_walks = 120;
  const double room_m = radius_m + margin_m;
  const AlignedBox3d inner(site.bounds.min().array() + room_m, site.bounds.max().array() - room_m);
  const IsOpen is_open = [&](const Vector3d& position) {
    return inner.contains(position) && is_known(position) &&
           site.scene->clearance(position, room_m) >= room_m;
  };

  const double wanted_m = std::min(random.uniform(5, 20), 0.7 * inner.diagonal().norm());
  const bool wants_blocked = random.chance(0.8);
  Route best;
  double best_merit = 0;
  for (int start = 0, walks = 0; start < max_starts && walks < max_walks && best_merit < 1.4;
       ++start) {
    const Vector3d share{random.uniform(), random.uniform(), random.uniform()};
    const Vector3d position = inner.min() + share.cwiseProduct(inner.sizes());
    if (!is_open(position)) continue;
    ++walks;
    const Route route =
        walk(position, random.symmetric(pi), int(wanted_m / leg_m), is_open, random);
    const bool suits =
        !wants_blocked || site.scene->sweep_hits(position, route.goal_world, radius_m);
    const double merit = route.distance_m() / wanted_m * (suits ? 2 : 0.2);
    if (route.distance_m() > 1.5 && merit > best_merit) {
      best = route;
      best_merit = merit;
    }
  }
  if (best_merit == 0) throw InputError("it has no free space in which to draw a start and a goal");
  return best;
}

}  // namespace eyas::quadrotor
