#include "eyas/io/maps/map.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "eyas/io/maps/binvox.h"
#include "eyas/io/maps/clouds.h"
#include "eyas/io/maps/mesh.h"
#include "eyas/io/maps/octomap.h"
#include "eyas/io/maps/voxelise.h"

namespace eyas {
namespace {

using Eigen::Vector3i;

constexpr std::array automatic_voxels_m{0.1, 0.15, 0.2, 0.3, 0.5, 1.0};
constexpr double comfortable_voxels = 1 << 25;
constexpr double ground_patch_m = 2;

Eigen::Affine3d world_from_file(const MapOptions& options, std::string_view usual_up) {
  const std::string_view up = options.up == "auto" ? usual_up : options.up;
  const Vector3d z = Vector3d::Unit(axis_named(up.substr(up.size() - 1))) * (up[0] == '-' ? -1 : 1);
  const Vector3d x = z.x() == 0 ? Vector3d::UnitX() : Vector3d::UnitY().cross(z);
  Eigen::Affine3d transform(Eigen::Translation3d{options.shift_m});
  transform.linear() << x.transpose(), z.cross(x).transpose(), z.transpose();
  return transform.scale(options.scale);
}

/// `box` with a margin at its sides and on top.
AlignedBox3d widened(const AlignedBox3d& box, double margin_m) {
  return {box.min() - Vector3d(margin_m, margin_m, 0), box.max() + Vector3d::Constant(margin_m)};
}

/// A map that came as voxels, moved as the options say.
MapFile place(MapFile map, const MapOptions& options) {
  const VoxelGrid& source = map.grid;
  if (options.voxel_m != 0)
    map.warnings.emplace_back("it has its own voxels, so map.voxel_m is ignored");
  const Eigen::Affine3d transform = world_from_file(options, "z");
  if (transform.matrix().isIdentity(0) && options.margin_m == 0) return map;
  const double voxel_m = source.voxel_m() * options.scale;
  const AlignedBox3d box =
      widened(source.box().transformed(transform), std::ceil(options.margin_m / voxel_m) * voxel_m);
  VoxelGrid grid(box.min(), (box.sizes() / voxel_m).array().round(), voxel_m, Voxel::free);
  for_each_cell(Vector3i::Zero(), source.counts() - Vector3i::Ones(), [&](const Vector3i& cell) {
    grid[grid.cell_near(transform * source.centre_of(cell))] = source[cell];
  });
  map.grid = std::move(grid);
  return map;
}

/// A free grid around `box`, with the boundaries of its voxels at multiples of their size.
VoxelGrid grid_around(const AlignedBox3d& box, double voxel_m) {
  if (voxel_m == 0) {
    voxel_m =
        *std::find_if(automatic_voxels_m.begin(), automatic_voxels_m.end() - 1, [&](double size_m) {
          return (box.sizes().array() / size_m + 1).prod() <= comfortable_voxels;
        });
  }
  const Eigen::Array3d first = (box.min().array() / voxel_m + voxel_tolerance).floor();
  const Eigen::Array3d end = (box.max().array() / voxel_m - voxel_tolerance).ceil();
  try {
    return {first * voxel_m, (end - first).max(1), voxel_m, Voxel::free};
  } catch (const InputError& error) {
    throw InputError(fmt::format(
        "{}; look for stray points, or set map.voxel_m, or map.scale if it is not in metres",
        error.what()));
  }
}

/// A scan shows nothing of what lies under the ground, so what is lower than all nearby is unknown.
void hide_underground(VoxelGrid& grid) {
  const Vector3i last = grid.counts() - Vector3i::Ones();
  const int patch =
      int(std::clamp<double>(ground_patch_m / grid.voxel_m(), 1, last.maxCoeff() + 1));
  for_each_cell(
      Vector3i::Zero(), {last.x() / patch, last.y() / patch, 0}, [&](const Vector3i& index) {
        const Vector3i low = index * patch;
        const Vector3i high = (low + Vector3i::Constant(patch - 1)).cwiseMin(last);
        for (int z = 0; z <= last.z(); ++z) {
          bool ground = false;
          for_each_cell({low.x(), low.y(), z}, {high.x(), high.y(), z},
                        [&](const Vector3i& cell) { ground |= grid[cell] == Voxel::occupied; });
          if (!ground) continue;
          for_each_cell(low, {high.x(), high.y(), z - 1},
                        [&](const Vector3i& cell) { grid[cell] = Voxel::unknown; });
          return;
        }
      });
}

/// Drops what is not finite, and returns the box around the rest.
AlignedBox3d keep_finite(Geometry& geometry) {
  AlignedBox3d box;
  if (geometry.triangles.empty()) {
    std::erase_if(geometry.points, [](const Vector3d& point) { return !point.allFinite(); });
    for (const Vector3d& point : geometry.points) box.extend(point);
    return box;
  }
  std::erase_if(geometry.triangles, [&](const Triangle& triangle) {
    return !std::ranges::all_of(triangle,
                                [&](uint32_t i) { return geometry.points[i].allFinite(); });
  });
  for (const Triangle& triangle : geometry.triangles) {
    for (const uint32_t i : triangle) box.extend(geometry.points[i]);
  }
  return box;
}

std::vector<std::string> doubts_about(const Geometry& geometry, const VoxelGrid& grid,
                                      const MapOptions& options) {
  std::vector<std::string> warnings;
  if (options.voxel_m == 0 && grid.voxel_m() > automatic_voxels_m[0]) {
    warnings.push_back(
        fmt::format("it is large, so its voxels are {} m; map.voxel_m chooses", grid.voxel_m()));
  }
  if (geometry.may_be_optical && options.up == "auto") {
    warnings.emplace_back("if it is in a camera's frame, set map.up=-y");
  }
  const double rounding_m =
      (grid.box().center() - options.shift_m).norm() * std::numeric_limits<float>::epsilon();
  if (geometry.single_precision && rounding_m > grid.voxel_m()) {
    warnings.push_back(fmt::format(
        "so far from the origin, it may be off by {:.1g} m; PLY keeps more digits", rounding_m));
  }
  if (std::ranges::count(grid.voxels(), Voxel::free) == 0) {
    warnings.emplace_back("it has no free space; see map.margin_m and map.solid");
  }
  return warnings;
}

MapFile voxelise(Geometry geometry, const MapOptions& options) {
  const Eigen::Affine3d transform = world_from_file(options, geometry.up);
  for (Vector3d& point : geometry.points) point = transform * point;
  const AlignedBox3d box = keep_finite(geometry);
  if (box.isEmpty()) throw InputError("it holds no finite points");
  MapFile map{.grid = grid_around(widened(box, options.margin_m), options.voxel_m)};
  if (geometry.triangles.empty()) {
    map.format = "cloud";
    map.points = geometry.points.size();
    for (const Vector3d& point : geometry.points)
      map.grid[map.grid.cell_near(point)] = Voxel::occupied;
  } else {
    map.format = "mesh";
    map.triangles = geometry.triangles.size();
    voxelise_mesh(geometry, options.solid, map.grid);
  }
  hide_underground(map.grid);
  map.warnings = doubts_about(geometry, map.grid, options);
  return map;
}

MapFile parse_map(const fs::path& path, std::string_view bytes, const MapOptions& options) {
  const std::string extension = extension_of(path);
  if (bytes.empty()) throw InputError("the file is empty");
  if (extension == ".bt" || extension == ".ot")
    return place({"octomap", parse_octomap(bytes)}, options);
  if (extension == ".binvox") {
    std::vector<std::string> warnings;
    VoxelGrid grid = parse_binvox(bytes, options.binvox, warnings);
    return place({.format = "binvox", .grid = std::move(grid), .warnings = warnings}, options);
  }
  if (extension == ".pcd") return voxelise(parse_pcd(bytes), options);
  if (extension == ".ply") return voxelise(parse_ply(bytes), options);
  if (is_mesh(path)) return voxelise(read_mesh(path, options.up != "auto"), options);
  throw InputError(
      "not named as a map is: .bt, .ot, .binvox, .pcd, .ply, or a mesh such as .obj, .stl, .dae or "
      ".glb");
}

}  // namespace

MapFile read_map_file(const fs::path& path, const MapOptions& options) {
  const MappedFile file(path);
  try {
    MapFile map = parse_map(path, file.text(), options);
    for (std::string& warning : map.warnings) warning.insert(0, path.string() + ": ");
    return map;
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what());
  }
}

}  // namespace eyas
