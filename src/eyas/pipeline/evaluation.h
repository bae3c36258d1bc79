#pragma once

#include "eyas/core/progress.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/pipeline/run_folder.h"

namespace eyas {

/// A pilot, with the recipe that it flies in.
struct Entrant {
  Recipe recipe;
  Pilot pilot;

  /// `name` is a run, a `policy.onnx`, or a built-in such as `<robot>:<pilot>`. Throws InputError,
  /// also if `overrides` change what a trained policy depends on.
  static Entrant load(const std::string& name, const Registry& robots, const Settings& overrides);
};

/// The policy of a run, or a `policy.onnx`.
Policy load_policy(const fs::path& run_or_file);

/// Scores a pilot on the recipe's task. If `out` is not empty, writes there `metrics.json` and
/// a CSV file for each episode.
Json evaluate_pilot(const Recipe& recipe, const Pilot& pilot, const fs::path& out,
                    const Progress& progress);

/// Scores the run's policy, its expert and the baseline in each of the robot's cells. What the run
/// has stored of that is read instead of flown again.
Evidence gather_evidence(const Recipe& recipe, const RunFolder& run, const Progress& progress);

}  // namespace eyas
