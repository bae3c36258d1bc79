#pragma once

#include <vector>

#include "eyas/pipeline/job.h"

namespace eyas {

/// Throws InputError if the recipe's method cannot do the job.
void require_method(const Recipe& recipe, const Job& job);

/// Carries on from the run's checkpoint by the recipe's method, up to `policy.onnx`.
void learn_policy(const Recipe& recipe, const RunFolder& run, const std::vector<fs::path>& data,
                  const Registry& robots, const Progress& progress);

/// For a robot that learns on a model: tunes its baseline on the finished run's model, into
/// `run.baseline()`.
void learn_baseline(const Recipe& recipe, const RunFolder& run, const Registry& robots,
                    const Progress& progress);

}  // namespace eyas
