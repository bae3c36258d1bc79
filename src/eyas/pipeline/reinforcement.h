#pragma once

#include "eyas/core/progress.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/pipeline/run_folder.h"

namespace eyas {

/// Learns from rewards by the recipe's method, from the run's checkpoint, then writes
/// `policy.onnx`.
void reinforce(const Recipe& recipe, const RunFolder& run, const Progress& progress);

}  // namespace eyas
