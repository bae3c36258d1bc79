#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "eyas/io/voxel_grid.h"

namespace eyas {

/// The bytes of a binvox file, whose `kind` is `standard`, `airsim` or `auto`. AirSim's comes with
/// x north, y west and z up, about the centre that it was made around. Throws InputError.
VoxelGrid parse_binvox(std::string_view bytes, std::string_view kind,
                       std::vector<std::string>& warnings);

}  // namespace eyas
