#pragma once

#include "eyas/core/progress.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/pipeline/run_folder.h"

namespace eyas {

/// If the recipe names labelled images and the run has not fitted them yet, fits them from its
/// checkpoint and writes `policy.onnx` anew. The errors before and after, on a stretch that was
/// left out, go to `fine-tuning.json`.
void fine_tune(const Recipe& recipe, const RunFolder& run, const Progress& progress);

}  // namespace eyas
