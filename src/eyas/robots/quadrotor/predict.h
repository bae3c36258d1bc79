#pragma once

#include <vector>

#include "eyas/io/json.h"
#include "eyas/runtime/policy.h"

namespace eyas::quadrotor {

/// The trajectory that the onboard code would fly for each depth image, from a level robot at the
/// origin. `inputs` are images, folders of them, and at most one calibration.
Json predict_trajectories(const Policy& policy, const std::vector<fs::path>& inputs,
                          const Settings& settings);

}  // namespace eyas::quadrotor
