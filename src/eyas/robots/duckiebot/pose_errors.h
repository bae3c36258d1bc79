#pragma once

#include <map>
#include <string>
#include <vector>

#include "eyas/robots/duckiebot/task.h"
#include "eyas/runtime/policy.h"

namespace eyas::duckiebot {

struct Estimate {
  LanePose truth;
  LanePose guess;
};

/// Mean absolute errors, mean errors, and correlations where both sides vary.
std::map<std::string, double> summarise(const std::vector<Estimate>& estimates);

/// From poses within 10 cm and 45 degrees, outside intersections, in towns and looks that the
/// policy has not seen.
std::vector<Estimate> estimate_in_simulation(const DriveOptions& options, const Policy& policy,
                                             uint64_t seed, int64_t count);

/// Whether the lane bends within the 20 cm ahead.
bool on_curve(const Estimate& estimate);

}  // namespace eyas::duckiebot
