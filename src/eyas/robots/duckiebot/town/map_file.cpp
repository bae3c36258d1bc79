#include "eyas/robots/duckiebot/town/map_file.h"

#include <algorithm>
#include <map>
#include <numbers>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "eyas/core/error.h"
#include "eyas/core/text.h"
#include "eyas/io/yaml.h"

namespace eyas::duckiebot {
namespace {

using YAML::Node;

constexpr int max_side = 100;
constexpr size_t max_objects = 5000;
constexpr Range tile_sizes_m{0.5, 1};
constexpr Range coordinates{-1000, 1000};
constexpr double degree_rad = std::numbers::pi / 180;

/// Of a tile that is entered heading east.
const std::map<std::string, Exits>& tile_kinds() {
  static const std::map<std::string, Exits> kinds = [] {
    const Exits straight = exit_to(west) | exit_to(east);
    const Exits left = exit_to(west) | exit_to(north);
    const Exits right = exit_to(west) | exit_to(south);
    return std::map<std::string, Exits>{{"straight", straight},
                                        {"curve", left},
                                        {"curve_left", left},
                                        {"curve_right", right},
                                        {"3way", straight | left},
                                        {"3way_left", straight | left},
                                        {"3way_right", straight | right},
                                        {"4way", straight | left | right},
                                        {"asphalt", 0},
                                        {"calibration_tile", 0},
                                        {"empty", 0},
                                        {"floor", 0},
                                        {"grass", 0}};
  }();
  return kinds;
}

Exits rotate(Exits exits, int left_turns) {
  const auto turns = unsigned(left_turns & 3);
  return ((exits << turns) | (exits >> (4 - turns))) & 15U;
}

/// Reads values out of a file, and refuses them with their line.
class Reader : public YamlFile {
 public:
  using YamlFile::YamlFile;

  [[noreturn]] void refuse(const Node& node, std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", place_of(node), cause));
  }

  static bool has(const Node& parent, const std::string& key) {
    return parent.IsMap() && parent[key] && !parent[key].IsNull();
  }

  Node child(const Node& parent, const std::string& key) const {
    if (!has(parent, key)) refuse(parent, fmt::format("needs '{}'", key));
    return parent[key];
  }

  double number(const Node& node, std::string_view name, Range range = coordinates) const {
    const auto value = node.IsScalar() ? parse_number(node.Scalar()) : std::nullopt;
    if (!value || !range.contains(*value)) {
      refuse(node, fmt::format("'{}' must be a number from {} to {}", name, range.low, range.high));
    }
    return *value;
  }

  double number_or(double usual, const Node& parent, const std::string& key,
                   Range range = coordinates) const {
    return has(parent, key) ? number(parent[key], key, range) : usual;
  }

  /// Of two or three numbers, the first and the last: gym-duckietown's second is a height.
  Vector2d point(const Node& parent, const std::string& key) const {
    const Node node = child(parent, key);
    if (!node.IsSequence() || node.size() < 2 || node.size() > 3) {
      refuse(node, fmt::format("'{}' must be [x, y]", key));
    }
    return {number(node[0], key), number(node[node.size() - 1], key)};
  }

  Exits kind(const Node& node, const std::string& name) const {
    if (tile_kinds().contains(name)) return tile_kinds().at(name);
    std::vector<std::string> names;
    for (const auto& [known, exits] : tile_kinds()) names.push_back(known);
    refuse(node,
           fmt::format("unknown tile '{}'; the nearest is '{}'", name, nearest_name(name, names)));
  }
};

/// Such as `curve_left/N`: the heading is the one with which the tile is entered.
Exits read_tile(const Reader& file, const Node& node) {
  const std::string_view text = node.Scalar();
  const size_t slash = std::min(text.find('/'), text.size());
  const Exits exits = file.kind(node, std::string(trim(text.substr(0, slash))));
  if (exits == rotate(exits, 1)) return exits;
  const std::string_view heading = trim(text.substr(std::min(slash + 1, text.size())));
  const size_t turns = heading.size() == 1 ? std::string_view("ENWS").find(heading) : 4;
  if (turns >= 4) file.refuse(node, fmt::format("'{}' must end with /N, /E, /S or /W", text));
  return rotate(exits, int(turns));
}

Pose read_transform(const Reader& file, const Node& parent, const std::string& key) {
  if (!Reader::has(parent, key)) return {};
  const Node pose = file.child(parent[key], "~SE2Transform");
  return {Reader::has(pose, "p") ? file.point(pose, "p") : Vector2d(0, 0),
          degree_rad * file.number_or(0, pose, "theta_deg") + file.number_or(0, pose, "theta")};
}

/// The eight places for a sign around the corner of a tile, anticlockwise from the east.
Vector2d slot_offset_m(int slot) {
  const int quarters = slot / 2;
  return Pose{.yaw_rad = 90 * degree_rad * quarters} *
         (slot % 2 == 0 ? Vector2d(0.09, 0.035) : Vector2d(0.035, 0.09));
}

Pose read_placement(const Reader& file, const Node& object, const Town& town) {
  if (Reader::has(object, "pos")) {
    const Vector2d tiles = file.point(object, "pos");
    return {town.tile_m() * Vector2d(tiles.x(), town.rows() - tiles.y()),
            degree_rad * file.number_or(0, object, "rotate")};
  }
  Pose pose = read_transform(file, object, "pose");
  if (Reader::has(object, "attach")) {
    pose.position_m += town.tile_m() * file.point(object["attach"], "tile") +
                       slot_offset_m(int(file.number_or(0, object["attach"], "slot", {0, 7})));
  } else if (Reader::has(object, "place")) {
    pose = read_transform(file, object["place"], "relative");
    pose.position_m += town.tile_m() * (file.point(object["place"], "tile") + Vector2d(0.5, 0.5));
  } else if (!Reader::has(object, "pose")) {
    file.refuse(object, "an object needs 'pos', 'pose', 'attach' or 'place'");
  }
  return pose;
}

void read_objects(const Reader& file, const Node& objects, Town& town) {
  if (objects.IsScalar() || objects.size() > max_objects) {
    file.refuse(objects,
                fmt::format("'objects' must be a list or a mapping of up to {}", max_objects));
  }
  for (const auto& entry : objects) {
    const Node object = objects.IsMap() ? entry.second : Node(entry);
    const std::string kind = file.child(object, "kind").Scalar();
    if (kind == "floor_tag") continue;
    town.objects.push_back({kind, read_placement(file, object, town),
                            file.number_or(0, object, "height", {0.001, 10})});
  }
}

Town read_rows(const Reader& file) {
  constexpr double first_tile_m = 0.61;
  const Node rows = file.child(file.root(), "tiles");
  if (!rows.IsSequence() || rows.size() == 0 || !rows[0].IsSequence() || rows[0].size() == 0) {
    file.refuse(rows, "'tiles' must be a list of rows, each a list of tiles");
  }
  if (std::max(rows.size(), rows[0].size()) > max_side) {
    file.refuse(rows, fmt::format("is over the limit of {} tiles a side", max_side));
  }
  Town town(int(rows[0].size()), int(rows.size()),
            file.number_or(first_tile_m, file.root(), "tile_size", tile_sizes_m));
  for (int row = 0; row < town.rows(); ++row) {
    const Node tiles = rows[row];
    if (!tiles.IsSequence() || int(tiles.size()) != town.columns()) {
      file.refuse(tiles, fmt::format("this row has {} tiles, but the first has {}", tiles.size(),
                                     town.columns()));
    }
    for (int column = 0; column < town.columns(); ++column) {
      town.set_exits({column, town.rows() - 1 - row}, read_tile(file, tiles[column]));
    }
  }
  if (Reader::has(file.root(), "objects")) read_objects(file, file.root()["objects"], town);
  return town;
}

/// Published layers disagree on what a yaw of 0 means, so it only settles ties: each tile is turned
/// to lead onto as many road tiles as it can.
void fit_to_neighbours(Town& town) {
  for (const Tile tile : town.road_tiles()) {
    const auto links = [&](Exits exits) {
      return std::ranges::count_if(std::array{east, north, west, south}, [&](Side side) {
        return (exits & exit_to(side)) != 0 && town.exits(tile.beside(side)) != 0;
      });
    };
    const Exits given = town.exits(tile);
    town.set_exits(
        tile,
        std::ranges::max({given, rotate(given, 1), rotate(given, 2), rotate(given, 3)}, {}, links));
  }
}

Town read_layers(const fs::path& folder) {
  const Reader tiles(folder / "tiles.yaml");
  const Reader frames(folder / "frames.yaml");
  const Reader maps(folder / "tile_maps.yaml");
  const Node sizes = maps.child(maps.root(), "tile_maps");
  if (!sizes.IsMap() || sizes.size() != 1) maps.refuse(sizes, "must hold one tile map");
  const double tile_m = maps.number(maps.child(maps.child(sizes.begin()->second, "tile_size"), "x"),
                                    "tile_size", tile_sizes_m);

  const Node list = tiles.child(tiles.root(), "tiles");
  if (!list.IsMap()) tiles.refuse(list, "'tiles' must be a mapping from names to tiles");
  std::vector<std::pair<Tile, Exits>> placed;
  Tile last;
  for (const auto& entry : list) {
    const Node pose = frames.child(
        frames.child(frames.child(frames.root(), "frames"), entry.first.Scalar()), "pose");
    const auto index = [&](const char* key, const char* axis) {
      const double by_pose = frames.number_or(0, pose, axis, {0, (max_side - 1) * tile_m}) / tile_m;
      return int(tiles.number_or(by_pose + 0.25, entry.second, key, {0, max_side - 1}));
    };
    const Tile tile{index("i", "x"), index("j", "y")};
    const Node type = tiles.child(entry.second, "type");
    const int turns = int(std::lround(frames.number_or(0, pose, "yaw") / (90 * degree_rad)));
    placed.emplace_back(
        tile, rotate(tiles.kind(type, type.Scalar()), turns + int(type.Scalar() == "straight")));
    last = {std::max(last.column, tile.column), std::max(last.row, tile.row)};
  }
  Town town(last.column + 1, last.row + 1, tile_m);
  for (const auto& [tile, exits] : placed) town.set_exits(tile, exits);
  fit_to_neighbours(town);
  return town;
}

Town read_either(const fs::path& path) {
  if (fs::is_directory(path)) return read_layers(path);
  const Reader file(path);
  const bool layer = Reader::has(file.root(), "main") ||
                     (Reader::has(file.root(), "tiles") && file.root()["tiles"].IsMap());
  return layer ? read_layers(path.parent_path()) : read_rows(file);
}

}  // namespace

Town read_map(const fs::path& path) {
  Town town = read_either(path);
  if (town.road_tiles().empty()) throw InputError(path.string() + ": has no road");
  return town;
}

}  // namespace eyas::duckiebot
