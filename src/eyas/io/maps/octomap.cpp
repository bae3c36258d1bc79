#include "eyas/io/maps/octomap.h"

#include <functional>
#include <map>
#include <string>

#include "eyas/core/text.h"
#include "eyas/io/binary.h"

// OctoMap's own reader neither notices a file that is cut short nor bounds its depth.

namespace eyas {
namespace {

using Eigen::Vector3i;

constexpr int root_cells = 1 << 16;

struct Header {
  double voxel_m = 0;
  size_t node_bytes = 0;  ///< Of a node's value in an `.ot` file; 0 in a `.bt` file.
  std::string_view tree;
};

Header parse_header(std::string_view bytes) {
  const bool binary = bytes.starts_with("# Octomap OcTree binary file");
  if (!binary && !bytes.starts_with("# Octomap OcTree file")) {
    throw InputError("does not start as an OctoMap file does");
  }
  std::map<std::string_view, std::string_view> fields;
  while (!fields.contains("data")) {
    const size_t end = bytes.find('\n');
    if (end == std::string_view::npos || fields.size() > 100) {
      throw InputError("cut short: its header has no `data` line");
    }
    const std::string_view line = trim(bytes.substr(0, end));
    const size_t blank = std::min(line.find(' '), line.size());
    fields[line.substr(0, blank)] = trim(line.substr(blank));
    bytes.remove_prefix(end + 1);
  }
  const double voxel_m = parse_number(fields["res"]).value_or(0);
  if (voxel_m < 1e-3 || voxel_m > 100) throw InputError("its `res` is not from 0.001 to 100 m");
  if (fields["size"] == "0") throw InputError("the map is empty");
  if (binary) return {voxel_m, 0, bytes};
  if (fields["id"] == "OcTree") return {voxel_m, sizeof(float), bytes};
  if (fields["id"] == "ColorOcTree") return {voxel_m, sizeof(float) + 3, bytes};
  throw InputError("its tree is neither an OcTree nor a ColorOcTree");
}

/// Reports each leaf of a tree that is stored depth first.
class TreeWalk {
 public:
  using Visit = std::function<void(const Vector3i& first_cell, int cells, Voxel)>;

  static void run(const Header& header, const Visit& visit) {
    TreeWalk walk(header, visit);
    const Vector3i corner = Vector3i::Constant(-root_cells / 2);
    if (header.node_bytes == 0) {
      walk.binary_node(corner, root_cells);
    } else {
      walk.full_node(corner, root_cells);
    }
  }

 private:
  TreeWalk(const Header& header, const Visit& visit)
      : rest_(header.tree), node_bytes_(header.node_bytes), visit_(visit) {}

  const char* take(size_t count) {
    if (rest_.size() < count) throw InputError("cut short in the middle of its tree");
    rest_.remove_prefix(count);
    return rest_.data() - count;
  }

  static Vector3i child_corner(const Vector3i& corner, int cells, int child) {
    if (cells == 1) throw InputError("damaged: its tree is deeper than 16 levels");
    return corner + Vector3i(child % 2, child / 2 % 2, child / 4) * (cells / 2);
  }

  /// Two bits for each child: absent, free, occupied, or a node that follows.
  void binary_node(const Vector3i& corner, int cells) {
    auto codes = load<uint16_t>(take(sizeof(uint16_t)));
    for (int child = 0; child < 8; ++child, codes /= 4) {
      const int code = codes % 4;
      if (code == 3) {
        binary_node(child_corner(corner, cells, child), cells / 2);
      } else if (code > 0) {
        visit_(child_corner(corner, cells, child), cells / 2, Voxel(code));
      }
    }
  }

  /// The node's log-odds, then a bit for each child that follows.
  void full_node(const Vector3i& corner, int cells) {
    const auto log_odds = load<float>(take(node_bytes_));
    auto children = uint8_t(*take(1));
    if (children == 0) visit_(corner, cells, log_odds >= 0 ? Voxel::occupied : Voxel::free);
    for (int child = 0; child < 8; ++child, children /= 2) {
      if (children % 2 == 1) full_node(child_corner(corner, cells, child), cells / 2);
    }
  }

  std::string_view rest_;
  size_t node_bytes_;
  const Visit& visit_;
};

}  // namespace

VoxelGrid parse_octomap(std::string_view bytes) {
  const Header header = parse_header(bytes);
  Eigen::AlignedBox3i known;
  TreeWalk::run(header, [&](const Vector3i& first, int cells, Voxel) {
    known.extend(first).extend(first + Vector3i::Constant(cells));
  });
  if (known.isEmpty()) throw InputError("the map is empty");

  VoxelGrid grid(known.min().cast<double>() * header.voxel_m, known.sizes().cast<double>(),
                 header.voxel_m, Voxel::unknown);
  TreeWalk::run(header, [&](const Vector3i& corner, int cells, Voxel voxel) {
    const Vector3i first = corner - known.min();
    for_each_cell(first, first + Vector3i::Constant(cells - 1),
                  [&](const Vector3i& cell) { grid[cell] = voxel; });
  });
  return grid;
}

}  // namespace eyas
