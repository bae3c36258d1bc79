#pragma once

#include <string>
#include <vector>

#include "eyas/io/maps/map.h"
#include "eyas/robots/quadrotor/worlds/routes.h"
#include "eyas/sim/episode.h"

namespace eyas::quadrotor {

/// The sites of a built-in world, a scene file or a map.
class World {
 public:
  /// `tasks` may be empty. Throws InputError for a file or a route that cannot be used.
  World(const fs::path& world, const fs::path& tasks, double robot_radius_m,
        const MapOptions& map_options = {});

  std::string name() const { return path_.filename().string(); }
  bool is_built_in() const { return fixed_.scene == nullptr; }
  int64_t task_count() const { return task_count_; }

  /// Evaluation flies the listed routes in turn. Training never does: it draws its own.
  Site site(const EpisodeSetup& setup, Random& random) const;

 private:
  void load_file(const MapOptions& map_options);

  fs::path path_;
  double radius_m_;
  Site fixed_;
  std::function<bool(const Vector3d&)> is_known_ = [](const Vector3d&) { return true; };
  std::vector<Route> routes_;
  int64_t task_count_ = 0;
};

}  // namespace eyas::quadrotor
