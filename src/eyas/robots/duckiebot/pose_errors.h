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

  /// Whether the lane changes its curvature between the axle and the nearest road in view. One
  /// frame cannot tell then how the lane runs under the robot.
  bool hidden = false;
};

/// Mean absolute errors, mean errors, and correlations where both sides vary.
std::map<std::string, double> summarise(const std::vector<Estimate>& estimates);

/// From poses within 10 cm and 45 degrees, outside intersections, in towns and looks that the
/// policy has not seen.
std::vector<Estimate> estimate_in_simulation(const DriveOptions& options, const Policy& policy,
                                             uint64_t seed, int64_t count);

/// Those that are `hidden`, and of the rest those with a `curve` within 20 cm and the `straight`.
std::map<std::string, std::vector<Estimate>> by_road(const std::vector<Estimate>& estimates);

}  // namespace eyas::duckiebot
