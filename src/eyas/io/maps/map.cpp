#include "eyas/io/maps/map.h"

#include "eyas/core/error.h"
#include "eyas/io/maps/octomap.h"

namespace eyas {

VoxelGrid read_map(const fs::path& path) {
  const MappedFile file(path);
  try {
    return parse_octomap(file.text());
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what());
  }
}

}  // namespace eyas
