#pragma once

#include "eyas/core/progress.h"
#include "eyas/pipeline/ranks.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/pipeline/run_folder.h"

namespace eyas {

/// A pilot, with the recipe that it flies in.
struct Entrant {
  Recipe recipe;
  Pilot pilot;
  std::string source;  ///< What `find_pilot` finds it by.

  /// `name` is a run, a `policy.onnx`, or a built-in such as `<robot>:<pilot>`. Throws InputError,
  /// also if `overrides` change what a trained policy depends on.
  static Entrant load(const std::string& name, const Registry& robots, const Settings& overrides);
};

/// The policy of a run, or a `policy.onnx`.
Policy load_policy(const fs::path& run_or_file);

/// One of the robot's built-in pilots, a run or a `policy.onnx`. Throws InputError, also if the
/// recipe differs in what a trained policy depends on.
Pilot find_pilot(const Recipe& recipe, const std::string& source);

/// Scores a pilot on the recipe's task. If `out` is not empty, takes it as an `OutputFolder` for
/// `metrics.json` and a CSV file for each episode. `traced` is for a pilot that reads the true
/// state from the trace.
Json evaluate_pilot(const Recipe& recipe, const Pilot& pilot, const fs::path& out,
                    const Progress& progress, bool traced = false);

/// The same, on all ranks.
Json evaluate_pilot(const Entrant& entrant, const fs::path& out, const Progress& progress);

/// A rank's part of that, or of `gather_evidence`. Returns the outcomes.
Json evaluate_share(const Recipe& recipe, const Json& order, Share share);

/// Scores the run's policy, its expert and the baseline in each of the robot's cells. What the run
/// has stored of that is read instead of flown again.
Evidence gather_evidence(const Recipe& recipe, const RunFolder& run, const Progress& progress);

}  // namespace eyas
