#include "eyas/sim/scene_mesh.h"

#include "eyas/sim/solid_scene.h"
#include "eyas/sim/voxel_map.h"

namespace eyas {
namespace {

/// `corners` go anticlockwise, as seen from outside, round something flat and convex.
void add_face(const std::vector<Vector3d>& corners, Geometry& mesh) {
  const auto first = uint32_t(mesh.points.size());
  mesh.points.insert(mesh.points.end(), corners.begin(), corners.end());
  for (uint32_t i = 2; i < corners.size(); ++i)
    mesh.triangles.push_back({first, first + i - 1, first + i});
}

/// A box and a cylinder are both prisms.
void add_solid(const Solid& solid, Geometry& mesh) {
  const bool is_box = solid.kind == Solid::Kind::box;
  const int sides = is_box ? 4 : 24;
  std::vector<Vector3d> bottom, top;
  for (int i = 0; i < sides; ++i) {
    const Vector3d rim =
        direction_from_angles((i + 0.5) * 2 * pi / sides, 0) * (is_box ? std::sqrt(2) : 1);
    const auto corner = [&](double z) -> Vector3d {
      return solid.centre_world +
             solid.world_from_solid * Vector3d(rim.x(), rim.y(), z).cwiseProduct(solid.half_size_m);
    };
    bottom.push_back(corner(-1));
    top.push_back(corner(1));
  }
  for (int i = 0, before = sides - 1; i < sides; before = i++) {
    add_face({bottom[before], bottom[i], top[i], top[before]}, mesh);
  }
  add_face(top, mesh);
  add_face({bottom.rbegin(), bottom.rend()}, mesh);
}

void add_voxels(const VoxelGrid& grid, Geometry& mesh) {
  const auto is_solid = [&](const Eigen::Vector3i& cell) {
    return grid.contains(cell) && grid[cell] == Voxel::occupied;
  };
  const double half_m = grid.voxel_m() / 2;
  for_each_cell(
      Eigen::Vector3i::Zero(), grid.counts().array() - 1, [&](const Eigen::Vector3i& cell) {
        for (int side = 0; side < 6 && is_solid(cell); ++side) {
          const Eigen::Vector3i out = Eigen::Vector3i::Unit(side / 2) * (side % 2 * 2 - 1);
          if (is_solid(cell + out)) continue;
          const Vector3d middle = grid.centre_of(cell) + half_m * out.cast<double>();
          const Vector3d u = half_m * Vector3d::Unit((side / 2 + 1) % 3);
          const Vector3d v = out.cast<double>().cross(u);
          add_face({middle - u - v, middle + u - v, middle + u + v, middle - u + v}, mesh);
        }
      });
}

}  // namespace

Geometry mesh_of(const Scene& scene, const AlignedBox3d& region_world) {
  Geometry mesh;
  if (const auto* map = dynamic_cast<const VoxelMap*>(&scene)) {
    add_voxels(map->grid(), mesh);
    return mesh;
  }
  const auto& solids = dynamic_cast<const SolidScene&>(scene);
  for (const Solid& solid : solids.solids()) add_solid(solid, mesh);
  constexpr double thickness_m = 0.5;
  AlignedBox3d ground = region_world;
  ground.max().z() = solids.ground_height_m();
  ground.min().z() = solids.ground_height_m() - thickness_m;
  add_solid(Solid::box(ground.center(), ground.sizes()), mesh);
  return mesh;
}

}  // namespace eyas
