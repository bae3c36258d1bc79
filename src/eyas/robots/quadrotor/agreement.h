#pragma once

#include <vector>

#include "eyas/io/json.h"
#include "eyas/robots/quadrotor/onboard/encoding.h"
#include "eyas/sim/episode.h"

namespace eyas::quadrotor {

/// How alike two pilots' trajectories are, by the free control points of the `spline` action, in
/// metres from the robot.
struct Agreement {
  double cosine_similarity = 0;       ///< Of the flattened points, as a mean over states.
  double mse_m2 = 0;                  ///< Of each coordinate.
  double bhattacharyya_distance = 0;  ///< Between Gaussians fitted to each pilot's points.

  /// Over one flight, which has as many plans from either pilot, and at least one.
  static Agreement between(const std::vector<Encoding::FreePoints>& ours,
                           const std::vector<Encoding::FreePoints>& theirs);
};

/// The expert flies `episodes` of `task` that no training sees, and each of `others` is asked at
/// every state. Returns the agreement of each, as a mean over the flights.
Json measure_agreement(const Task& task, const Pilot& expert,
                       const std::map<std::string, Pilot>& others, uint64_t seed, int64_t episodes);

}  // namespace eyas::quadrotor
