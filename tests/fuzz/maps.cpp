#include "eyas/io/maps/map.h"
#include "fuzz/fuzzer.h"
#include "io/map_samples.h"

namespace eyas::fuzz {

std::vector<std::string> seeds() {
  std::vector<std::string> maps{std::string(samples::octahedron),
                                samples::binvox("translate 10 20 30\nscale 2"),
                                samples::binvox("translate -4 -3 -2\nscale 0.125"),
                                samples::binary_octomap(), samples::full_octomap()};
  for (const auto& [name, contents] : samples::utm_clouds()) maps.push_back(contents);
  return maps;
}

void consume(std::string_view bytes) {
  const char* name = "a.pcd";
  if (bytes.starts_with("ply")) name = "a.ply";
  if (bytes.starts_with("#binvox")) name = "a.binvox";
  if (bytes.starts_with("# Octomap")) name = "a.bt";
  const MapOptions usual{.voxel_m = 2};
  const MapOptions moved{.scale = 0.1, .up = "-y", .shift_m = {1, 2, 3}, .margin_m = 0.2};
  read_map_file(as_file(bytes, name), bytes.size() % 2 == 0 ? usual : moved);
}

}  // namespace eyas::fuzz
