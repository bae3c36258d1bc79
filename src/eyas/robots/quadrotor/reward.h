#pragma once

#include <cmath>

#include "eyas/core/options.h"
#include "eyas/sim/episode.h"

namespace eyas::quadrotor {

/// What reinforcement learning earns for a step of a flight.
struct Reward {
  double progress = 0.1;
  double nearness = 0.15;
  double failure = 3;
  double success = 3;

  void describe(Options& options) {
    constexpr Range weight{0, 1000};
    options.add("progress", progress, "For a step toward the goal at the commanded speed", weight);
    options.add("nearness", nearness, "Lost in a step that all but touches something", weight);
    options.add("failure", failure, "Lost by failing", weight);
    options.add("success", success, "For arriving", weight);
  }

  double of(double progress_before, const Standing& after, Status status) const {
    const double shortfall = 1 - after.margin;
    // Too fast earns as little as too slow, or a policy would learn to outrun its command.
    const double pace = 1 - std::abs(after.progress - progress_before - 1);
    return progress * pace - nearness * shortfall * shortfall -
           failure * double(status == Status::failed) +
           success * double(status == Status::succeeded);
  }
};

}  // namespace eyas::quadrotor
