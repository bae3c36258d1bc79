#pragma once

#include "eyas/io/files.h"
#include "eyas/robots/duckiebot/town/town.h"

namespace eyas::duckiebot {

/// Reads a YAML map of gym-duckietown or duckietown-world, or a dt-maps folder of layers (or a file
/// in one), of at most 100 tiles a side. Throws InputError.
Town read_map(const fs::path& path);

}  // namespace eyas::duckiebot
