#include "eyas/robots/duckiebot/town/town.h"

#include <algorithm>
#include <bit>

#include "eyas/core/error.h"

namespace eyas::duckiebot {
namespace {

/// Calls `visit` with each tile on the way round a block, and the two exits that the way uses.
template <class Visit>
void go_round(Tile corner, int width, int height, const Visit& visit) {
  Tile tile = corner;
  Side from = north;
  for (const Side heading : {east, north, west, south}) {
    for (int step = heading % 2 == 0 ? width : height; step > 0; --step) {
      visit(tile, exit_to(from) | exit_to(heading));
      from = turned(heading, 2);
      tile = tile.beside(heading);
    }
  }
}

void add_ring(Town& town, Tile corner, int width, int height) {
  go_round(corner, width, height,
           [&](Tile tile, Exits exits) { town.set_exits(tile, town.exits(tile) | exits); });
}

/// Pushes a loop out or in by one square, if it stays one loop that does not touch itself.
void try_detour(Town& town, Tile corner) {
  Exits shared_sides = 0;
  bool touches = false;
  Side heading = east;
  go_round(corner, 1, 1, [&](Tile tile, Exits exits) {
    shared_sides |= town.exits(tile) & exit_to(heading);
    touches = touches || is_intersection(town.exits(tile) ^ exits);
    heading = turned(heading, 1);
  });
  const bool splits = shared_sides == east_west || shared_sides == north_south;
  if (touches || splits || shared_sides == 0 || std::popcount(shared_sides) == 4) return;
  go_round(corner, 1, 1,
           [&](Tile tile, Exits exits) { town.set_exits(tile, town.exits(tile) ^ exits); });
}

int draw_between(int least, int most, Random& random) {
  return least + int(random.below(most - least + 1));
}

Town draw_loop(Random& random) {
  const int width = draw_between(2, 6, random);
  const int height = draw_between(2, 5, random);
  Town town(width + 3, height + 3);
  add_ring(town, {1, 1}, width, height);
  for (int tries = draw_between(0, 8, random); tries > 0; --tries) {
    try_detour(town, {draw_between(0, width + 1, random), draw_between(0, height + 1, random)});
  }
  return town;
}

/// A ring that one street crosses, or two.
Town draw_streets(Random& random) {
  const int width = draw_between(4, 6, random);
  const int height = draw_between(3, 5, random);
  Town town(width + 1, height + 1);
  add_ring(town, {}, width, height);
  add_ring(town, {}, draw_between(2, width - 2, random), height);
  if (height > 3) add_ring(town, {}, width, draw_between(2, height - 2, random));
  return town;
}

Town make_ring(int width, int height) {
  Town town(width + 1, height + 1);
  add_ring(town, {}, width, height);
  return town;
}

Town make_straight() {
  Town town(70, 1);
  for (int column = 0; column < town.columns(); ++column) town.set_exits({column, 0}, east_west);
  return town;
}

}  // namespace

std::vector<Tile> Town::road_tiles() const {
  std::vector<Tile> tiles;
  for (int i = 0; i < std::ssize(exits_); ++i) {
    if (exits_[i] != 0) tiles.push_back({i % columns_, i / columns_});
  }
  return tiles;
}

bool Town::is_road(const Vector2d& point_m) const {
  const Tile tile{int(std::floor(point_m.x() / tile_m_)), int(std::floor(point_m.y() / tile_m_))};
  const Exits open = exits(tile);
  if (!is_curve(open)) return open != 0;
  const Vector2d pivot((open & exit_to(east)) != 0 ? 0.5 : -0.5,
                       (open & exit_to(north)) != 0 ? 0.5 : -0.5);
  return (point_m - centre_of(tile) - tile_m_ * pivot).norm() < tile_m_;
}

const std::vector<std::string>& built_in_towns() {
  static const std::vector<std::string> names{"loops", "towns", "ring", "small-ring", "straight"};
  return names;
}

Town make_town(const std::string& name, Random& random) {
  if (name == "loops") return draw_loop(random);
  if (name == "towns") return draw_streets(random);
  if (name == "ring") return make_ring(4, 3);
  if (name == "small-ring") return make_ring(2, 2);
  EYAS_ASSERT(name == "straight");
  return make_straight();
}

}  // namespace eyas::duckiebot
