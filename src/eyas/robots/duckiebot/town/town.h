#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "eyas/core/random.h"
#include "eyas/robots/duckiebot/onboard/lane.h"

namespace eyas::duckiebot {

/// A side of a tile, or a heading, in quarter turns from the world's x axis.
enum Side : int { east, north, west, south };

constexpr Side turned(Side side, int left_turns) { return Side((side + left_turns) & 3); }

/// The sides that a road leaves a tile by, a bit for each. A tile with none is bare floor.
using Exits = unsigned;
constexpr Exits exit_to(Side side) { return 1U << unsigned(side); }

constexpr Exits east_west = exit_to(east) | exit_to(west);
constexpr Exits north_south = exit_to(north) | exit_to(south);

constexpr bool is_intersection(Exits exits) {
  return (exits & east_west) == east_west
             ? exits != east_west
             : (exits & north_south) == north_south && exits != north_south;
}
constexpr bool is_curve(Exits exits) {
  return (exits & east_west) != 0 && (exits & north_south) != 0 && !is_intersection(exits);
}

/// Counted from the south-west corner of a town.
struct Tile {
  int column = 0;
  int row = 0;

  Tile beside(Side side) const {
    return {column + int(side == east) - int(side == west),
            row + int(side == north) - int(side == south)};
  }
};

/// Something that a map stands beside the road, such as a `duckie` or a `sign_stop`.
struct Object {
  std::string kind;
  Pose pose;
  double height_m = 0;  ///< 0 is the usual for its kind.
};

/// Square tiles, with the world's origin at their south-west corner.
class Town {
 public:
  static constexpr double standard_tile_m = 0.585;
  static constexpr double yellow_width_m = 0.024;
  static constexpr double white_width_m = 0.048;

  Town(int columns, int rows, double tile_m = standard_tile_m)
      : columns_(columns), rows_(rows), tile_m_(tile_m), exits_(size_t(columns) * rows) {}

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  double tile_m() const { return tile_m_; }
  Vector2d size_m() const { return tile_m_ * Vector2d(columns_, rows_); }
  Vector2d centre_of(Tile tile) const {
    return tile_m_ * Vector2d(tile.column + 0.5, tile.row + 0.5);
  }

  /// From the middle of the road to the middle of a lane, and to the inner edge of the white tape.
  double lane_offset_m() const { return 0.22 * tile_m_; }
  double white_offset_m() const { return 0.222 / standard_tile_m * tile_m_; }

  /// None outside the town.
  Exits exits(Tile tile) const {
    const bool inside =
        unsigned(tile.column) < unsigned(columns_) && unsigned(tile.row) < unsigned(rows_);
    return inside ? exits_[tile.row * columns_ + tile.column] : 0;
  }
  void set_exits(Tile tile, Exits exits) { exits_.at(tile.row * columns_ + tile.column) = exits; }

  std::vector<Tile> road_tiles() const;
  bool is_road(const Vector2d& point_m) const;

  std::vector<Object> objects;

 private:
  int columns_;
  int rows_;
  double tile_m_;
  std::vector<uint8_t> exits_;
};

/// `loops` and `towns` are drawn at random, and `towns` have intersections. The others are fixed.
const std::vector<std::string>& built_in_towns();
Town make_town(const std::string& name, Random& random);

}  // namespace eyas::duckiebot
