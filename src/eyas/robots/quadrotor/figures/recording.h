#pragma once

#include <optional>
#include <vector>

#include "eyas/robots/quadrotor/flight.h"

namespace eyas::quadrotor {

/// One episode, flown again so that it can be drawn.
struct Recording {
  /// One decision. Trajectories are in the world, from the true position.
  struct Moment {
    double time_s;
    DepthImage depth;
    Array view;
    BSpline plan;
    BSpline advice;
  };

  Site site;
  std::string outcome;
  std::vector<Vector3d> path_world;
  std::vector<Moment> moments;

  /// Keeps moments only if there is an `adviser` to ask what it would have done at each.
  static Recording make(const Task& task, const Pilot& pilot, uint64_t seed, int64_t index,
                        const std::optional<Pilot>& adviser = std::nullopt);
};

}  // namespace eyas::quadrotor
