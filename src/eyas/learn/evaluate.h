#pragma once

#include <functional>
#include <vector>

#include "eyas/core/range.h"
#include "eyas/io/json.h"
#include "eyas/runtime/policy.h"
#include "eyas/sim/episode.h"

namespace eyas {

Pilot policy_pilot(const Policy& policy);

/// How a pilot did.
struct Score {
  std::vector<Outcome> outcomes;  ///< By episode.

  int64_t successes() const;
  double success_rate() const { return double(successes()) / double(outcomes.size()); }

  /// Wilson's 95% interval for the success rate.
  Range interval95() const;

  /// Counts and rates, and each of the task's figures as a mean over the successes.
  Json to_json(const Task& task) const;
};

/// Plays `count` episodes on all threads, from `first` onward. `finished` sees each as it ends.
Score evaluate(const Task& task, const Pilot& pilot, const EpisodeSetup& first, int64_t count,
               const std::function<void(int64_t index, const Episode&)>& finished = nullptr);

}  // namespace eyas
