#include "eyas/io/maps/voxelise.h"

#include <algorithm>
#include <utility>

#include "eyas/io/maps/closed_parts.h"

// Positions here are in voxels from the grid's corner.

namespace eyas {
namespace {

using Corners = std::array<Vector3d, 3>;

/// What is left of a triangle after at most four cuts, each of which adds at most one corner.
class Polygon {
 public:
  explicit Polygon(const Corners& triangle) {
    for (const Vector3d& corner : triangle) add(corner);
  }

  bool empty() const { return size_ == 0; }

  /// The first and last of the `count` layers along `axis` that it reaches into.
  std::pair<int, int> layers(int axis, int count) const {
    double low = corners_[0][axis];
    double high = low;
    for (size_t i = 1; i < size_; ++i) {
      low = std::min(low, corners_[i][axis]);
      high = std::max(high, corners_[i][axis]);
    }
    const int first = std::clamp(int(low + voxel_tolerance), 0, count - 1);
    return {first, std::clamp(int(high - voxel_tolerance), first, count - 1)};
  }

  /// Calls `visit` with each layer along `axis` and the part that lies in it.
  template <class Visit>
  void slice(int axis, int count, const Visit& visit) const {
    const auto [first, last] = layers(axis, count);
    for (int layer = first; layer <= last; ++layer) {
      Polygon part = layer == first ? *this : cut(axis, layer, 1);
      if (layer != last) part = part.cut(axis, layer + 1, -1);
      if (!part.empty()) visit(layer, part);
    }
  }

 private:
  Polygon() = default;

  void add(const Vector3d& corner) {
    if (size_ < corners_.size()) corners_[size_++] = corner;
  }

  Polygon cut(int axis, double level, double side_kept) const {
    Polygon part;
    for (size_t i = 0; i < size_; ++i) {
      const Vector3d& from = corners_[i];
      const Vector3d& to = corners_[i + 1 == size_ ? 0 : i + 1];
      const double from_height = side_kept * (from[axis] - level);
      const double to_height = side_kept * (to[axis] - level);
      if (from_height >= 0) part.add(from);
      if (from_height * to_height < 0)
        part.add(from + (to - from) * from_height / (from_height - to_height));
    }
    return part;
  }

  std::array<Vector3d, 7> corners_;
  size_t size_ = 0;
};

Vector3d normal_of(const Corners& triangle) {
  return (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
}

void mark_surface(Corners triangle, VoxelGrid& grid) {
  // A face on the boundary between two voxels belongs to the one behind it.
  const Vector3d nudge = normal_of(triangle).normalized() * 2 * voxel_tolerance;
  for (Vector3d& corner : triangle) corner -= nudge;
  Polygon(triangle).slice(2, grid.counts().z(), [&](int z, const Polygon& layer) {
    layer.slice(1, grid.counts().y(), [&](int y, const Polygon& row) {
      const auto [first, last] = row.layers(0, grid.counts().x());
      std::fill_n(&grid[{first, y, z}], last - first + 1, Voxel::occupied);
    });
  });
}

/// Where the upward line through the centres of a column of voxels meets a closed part.
struct Crossing {
  int column;
  float height;
  bool leaves;
  bool of_cavity;

  auto operator<=>(const Crossing&) const = default;
};

/// 1 if the centre of a column is left of the edge as seen from above, and -1 if it is right. The
/// arithmetic is exact and ties are broken alike, so no line slips between two triangles.
int side_of(const Vector3d& from, const Vector3d& to, int x, int y) {
  constexpr int64_t unit = 4096;
  const auto offset = [](double position, int cell) {
    return int64_t(position * unit) - cell * unit - unit / 2;
  };
  const int64_t from_x = offset(from.x(), x), from_y = offset(from.y(), y);
  const int64_t to_x = offset(to.x(), x), to_y = offset(to.y(), y);
  for (const int64_t measure : {from_x * to_y - from_y * to_x, from_y - to_y, to_x - from_x}) {
    if (measure != 0) return measure > 0 ? 1 : -1;
  }
  return 0;
}

void add_crossings(const Corners& triangle, bool of_cavity, const Eigen::Vector3i& counts,
                   std::vector<Crossing>& crossings) {
  const auto& [a, b, c] = triangle;
  const Vector3d normal = normal_of(triangle);
  const std::pair<double, double> heights = std::minmax({a.z(), b.z(), c.z()});
  Polygon(triangle).slice(1, counts.y(), [&](int y, const Polygon& row) {
    const auto [first, last] = row.layers(0, counts.x());
    for (int x = first; x <= last; ++x) {
      const int sides = side_of(a, b, x, y) + side_of(b, c, x, y) + side_of(c, a, x, y);
      if (std::abs(sides) != 3) continue;
      const double rise =
          normal.z() == 0 ? 0 : normal.dot(a - Vector3d(x + 0.5, y + 0.5, a.z())) / normal.z();
      crossings.push_back({x + counts.x() * y,
                           float(std::clamp(a.z() + rise, heights.first, heights.second)),
                           (sides > 0) != of_cavity, of_cavity});
    }
  });
}

void fill_solids(std::vector<Crossing>& crossings, VoxelGrid& grid) {
  std::ranges::sort(crossings);
  int solids = 0;    // That the line is in.
  int hollowed = 0;  // Those of them in whose cavity it is. A room in no solid hollows nothing.
  for (size_t i = 0; i + 1 < crossings.size(); ++i) {
    const Crossing& crossing = crossings[i];
    if (crossings[i + 1].column != crossing.column) {
      solids = hollowed = 0;
      continue;
    }
    (crossing.of_cavity ? hollowed : solids) += crossing.leaves ? -1 : 1;
    hollowed = std::clamp(hollowed, 0, std::max(solids, 0));
    if (solids <= hollowed) continue;
    const int end = std::min(int(std::lround(crossings[i + 1].height)), grid.counts().z());
    for (int z = std::max(int(std::lround(crossing.height)), 0); z < end; ++z) {
      grid[{crossing.column % grid.counts().x(), crossing.column / grid.counts().x(), z}] =
          Voxel::occupied;
    }
  }
}

}  // namespace

void voxelise_mesh(const Geometry& mesh_world, bool solid, VoxelGrid& grid) {
  const Vector3d corner_world = grid.box().min();
  const auto corners_of = [&](const Triangle& triangle) {
    Corners corners;
    for (int i = 0; i < 3; ++i)
      corners[i] = (mesh_world.points[triangle[i]] - corner_world) / grid.voxel_m();
    return corners;
  };
  double voxels_touched = 0;
  for (const Triangle& triangle : mesh_world.triangles) {
    const Corners corners = corners_of(triangle);
    voxels_touched += normal_of(corners).norm() / 2 + (corners[1] - corners[0]).norm() +
                      (corners[2] - corners[0]).norm();
  }
  if (voxels_touched > 2 * VoxelGrid::max_voxels)
    throw InputError("its triangles cover too many voxels");

  for (const Triangle& triangle : mesh_world.triangles) mark_surface(corners_of(triangle), grid);
  if (!solid) return;
  const std::vector<Enclosure> enclosures = find_enclosures(mesh_world);
  std::vector<Crossing> crossings;
  for (size_t i = 0; i < enclosures.size(); ++i) {
    if (enclosures[i] == Enclosure::open) continue;
    add_crossings(corners_of(mesh_world.triangles[i]), enclosures[i] == Enclosure::cavity,
                  grid.counts(), crossings);
  }
  fill_solids(crossings, grid);
}

}  // namespace eyas
