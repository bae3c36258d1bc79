#pragma once

#include <vector>

#include "eyas/core/progress.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/pipeline/run_folder.h"

namespace eyas {

/// Throws InputError if the recipe's method cannot do the job. `data` are shards to train on.
void require_method(const Recipe& recipe, bool collects, const std::vector<fs::path>& data);

/// Carries on from the run's checkpoint by the recipe's method, up to `policy.onnx`.
void learn_policy(const Recipe& recipe, const RunFolder& run, const std::vector<fs::path>& data,
                  const Registry& robots, const Progress& progress);

}  // namespace eyas
