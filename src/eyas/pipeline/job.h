#pragma once

#include <string>
#include <vector>

#include "eyas/core/progress.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/pipeline/run_folder.h"

namespace eyas {

/// What was asked of a run. It is stored in the run, so that `finish_run` can carry on.
struct Job {
  /// The last stage to do: `score` evaluates the policy alone, where `all` compares and reports.
  /// `fine_tune` only fits the labelled images that the recipe names, to the weights of `from`.
  enum class Stages { collect, train, fine_tune, score, all };

  Stages stages = Stages::all;
  std::vector<fs::path> data;  ///< To train on, instead of collecting.
  fs::path from;               ///< A run whose weights to start from.
};

/// Checks the job, makes its folder as `make_output_folder` does, and stores the job there.
RunFolder create_run(Recipe recipe, const Job& job, const fs::path& out, const std::string& name);

/// Does whatever is left of a run's job, and returns its metrics.
Json finish_run(const RunFolder& run, const Registry& robots, const Progress& progress);

/// Evaluates a trained run, if that has not been done, and draws its report. Returns its metrics.
Json report_run(const RunFolder& run, const Registry& robots, const Progress& progress);

}  // namespace eyas
