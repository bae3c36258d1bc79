#pragma once

#include <vector>

#include "eyas/core/progress.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/pipeline/run_folder.h"

namespace eyas {

/// Collects and trains round by round, from the run's checkpoint, then writes
/// `policy.onnx`. Given `data`, it collects none to train on, and trains for one round on that.
void learn(const Recipe& recipe, const RunFolder& run, const std::vector<fs::path>& data,
           const Progress& progress);

/// HG-DAgger's threshold, from the doubts at takeovers in the run's shards.
double read_doubt_threshold(const RunFolder& run);

}  // namespace eyas
