#pragma once

#include <vector>

#include "eyas/io/json.h"
#include "eyas/runtime/policy.h"

namespace eyas::duckiebot {

/// A row of `image`, `d_m` and `phi_rad` for each frame of images, folders of them, and logs. With
/// the setting `draw`, it also writes into that folder each frame with its lane drawn over it.
Json predict_poses(const Policy& policy, const std::vector<fs::path>& inputs,
                   const Settings& settings);

}  // namespace eyas::duckiebot
