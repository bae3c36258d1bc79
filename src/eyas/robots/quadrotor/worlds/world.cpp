#include "eyas/robots/quadrotor/worlds/world.h"

#include <algorithm>

#include "eyas/robots/quadrotor/worlds/benchmark.h"
#include "eyas/robots/quadrotor/worlds/scene_file.h"
#include "eyas/sim/solid_scene.h"
#include "eyas/sim/voxel_map.h"
#include "eyas/sim/voxelise_scene.h"

namespace eyas::quadrotor {

World::World(const fs::path& world, const fs::path& tasks, double robot_radius_m,
             const MapOptions& map_options)
    : path_(world), radius_m_(robot_radius_m) {
  if (world.empty()) throw InputError("the option 'world' is empty");
  if (std::ranges::count(benchmark_worlds(), world.string()) == 0) load_file(map_options);
  if (!tasks.empty()) {
    const Site bare{std::make_shared<SolidScene>(std::vector<Solid>(), 0), benchmark_bounds()};
    routes_ = read_routes(tasks, is_built_in() ? bare : fixed_, radius_m_);
    task_count_ = std::ssize(routes_);
  } else if (!routes_.empty()) {
    check_route({fixed_.scene, fixed_.bounds, routes_.front()}, radius_m_, path_.string());
  } else {
    Random random(0, Purpose::evaluation);
    site({}, random);  // Refuses a map with no room before any work is done.
  }
}

void World::load_file(const MapOptions& map_options) {
  if (const std::string extension = extension_of(path_);
      extension == ".yaml" || extension == ".yml") {
    const SceneFile file = read_scene_file(path_);
    fixed_ = {file.scene, file.bounds};
    if (map_options.voxel_m > 0) {
      AlignedBox3d region = file.bounds;
      region.min().z() -= map_options.voxel_m;  // To take in the ground.
      fixed_.scene =
          std::make_shared<VoxelMap>(voxelise_scene(*file.scene, region, map_options.voxel_m));
    }
    if (file.route) routes_ = {*file.route};
    return;
  }
  const auto map = std::make_shared<VoxelMap>(read_map(path_, map_options));
  fixed_ = {map, map->grid().box()};
  const std::vector<Voxel>& voxels = map->grid().voxels();
  if (std::ranges::find(voxels, Voxel::free) == voxels.end()) return;
  is_known_ = [map](const Vector3d& position_world) {
    return map->grid()[map->grid().cell_near(position_world)] == Voxel::free;
  };
}

Site World::site(const EpisodeSetup& setup, Random& random) const {
  const bool listed = setup.purpose == Purpose::evaluation && !routes_.empty();
  Route route = listed ? routes_[setup.index % routes_.size()] : benchmark_route();
  if (is_built_in()) return draw_benchmark(path_.string(), route, random);
  try {
    if (!listed) route = draw_route(fixed_, radius_m_, is_known_, random);
  } catch (const InputError& error) {
    throw InputError(path_.string() + ": " + error.what());
  }
  return {fixed_.scene, fixed_.bounds, route};
}

}  // namespace eyas::quadrotor
