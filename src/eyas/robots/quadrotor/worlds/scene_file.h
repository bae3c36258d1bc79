#pragma once

#include <optional>

#include "eyas/io/files.h"
#include "eyas/robots/quadrotor/worlds/site.h"

namespace eyas::quadrotor {

struct SceneFile {
  std::shared_ptr<const Scene> scene;
  AlignedBox3d bounds;
  std::optional<Route> route;
};

/// Reads the YAML that docs/quadrotor.md describes. Throws InputError.
SceneFile read_scene_file(const fs::path& path);

}  // namespace eyas::quadrotor
