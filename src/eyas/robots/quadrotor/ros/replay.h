#pragma once

#include <optional>

#include "eyas/core/say.h"
#include "eyas/io/json.h"
#include "eyas/robots/quadrotor/onboard/sensors.h"
#include "eyas/runtime/policy.h"

namespace eyas::quadrotor {

/// Plays a log into the policy's node, which shadows the robot that made it. Returns a row for each
/// depth image, and for each change of status between them. `calibration` stands in for CameraInfo.
/// Throws InputError.
Json replay_log(const Policy& policy, const fs::path& path,
                const std::optional<Camera>& calibration, const Settings& settings, const Say& say);

}  // namespace eyas::quadrotor
