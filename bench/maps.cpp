// bench_maps FILE VOXEL_M
// Prints the seconds that reading a map takes, and its count of occupied voxels. Meshes are left
// hollow, as the peer leaves them.

#include <algorithm>
#include <chrono>
#include <exception>

#include <fmt/format.h>

#include "eyas/io/maps/map.h"

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const eyas::MapOptions options{.voxel_m = std::stod(arguments.at(1)), .solid = false};
  const auto start = std::chrono::steady_clock::now();
  const eyas::VoxelGrid grid = eyas::read_map(arguments[0], options);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  fmt::println("{} {}", taken.count(), std::ranges::count(grid.voxels(), eyas::Voxel::occupied));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
