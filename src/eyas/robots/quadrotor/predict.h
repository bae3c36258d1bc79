#pragma once

#include <vector>

#include "eyas/core/say.h"
#include "eyas/io/json.h"
#include "eyas/runtime/policy.h"

namespace eyas::quadrotor {

/// The trajectory that the onboard code would fly for each depth image, from a level robot at the
/// origin. `inputs` are images, folders of them, and at most one calibration. A log in place of the
/// images is replayed.
Json predict_trajectories(const Policy& policy, const std::vector<fs::path>& inputs,
                          const Settings& settings, const Say& say);

}  // namespace eyas::quadrotor
