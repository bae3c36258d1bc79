#pragma once

#include <optional>
#include <string>
#include <vector>

#include "eyas/core/options.h"
#include "eyas/io/files.h"
#include "eyas/io/voxel_grid.h"

namespace eyas {

/// The group `map`. Coordinates are scaled, turned so that z is up, and then shifted.
struct MapOptions {
  double voxel_m = 0;
  double scale = 1;
  std::string up = "auto";
  Vector3d shift_m = Vector3d::Zero();
  double margin_m = 0;
  bool solid = true;
  std::string binvox = "auto";

  void describe(Options& options) {
    options.add("voxel_m", voxel_m, "Voxel size of a mesh or cloud; 0 chooses from 0.1 to 1 m",
                {0, 100});
    options.add("scale", scale, "Metres per unit of the file, such as 0.001", {1e-6, 1e6});
    options.add_choice("up", up, "The file's axis that points up",
                       {"auto", "x", "y", "z", "-x", "-y", "-z"});
    options.add_vector("shift_m", shift_m, "Added to every position", {-1e8, 1e8});
    options.add("margin_m", margin_m, "Free space added at the sides and on top", {0, 1000});
    options.add("solid", solid, "Fill the inside of closed meshes");
    options.add_choice("binvox", binvox, "Which kind a binvox file is",
                       {"auto", "standard", "airsim"});
  }
};

/// A map, and what its file held.
struct MapFile {
  std::string format;  ///< `octomap`, `binvox`, `cloud` or `mesh`.
  VoxelGrid grid;
  std::optional<int64_t> points;  ///< The finite ones of a cloud.
  std::optional<int64_t> triangles;
  std::vector<std::string> warnings;
};

/// Reads OctoMap, binvox, PCD, PLY or a mesh that Assimp knows. Throws InputError naming the file.
MapFile read_map_file(const fs::path& path, const MapOptions& options = {});

inline VoxelGrid read_map(const fs::path& path, const MapOptions& options = {}) {
  return read_map_file(path, options).grid;
}

}  // namespace eyas
