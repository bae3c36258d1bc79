#pragma once

#include <vector>

#include "eyas/core/progress.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/pipeline/run_folder.h"

namespace eyas {

/// Both collect, on all threads, the shards that are not there yet, and return the paths of all.
/// `learners` are the policies that the rounds before have left.
std::vector<fs::path> collect_round(const Recipe& recipe, const RunFolder& run, int round,
                                    const std::vector<Policy>& learners, const Progress& progress);
std::vector<fs::path> collect_validation(const Recipe& recipe, const RunFolder& run,
                                         const Progress& progress);

/// Links into `run` each shard of `other` that it would only collect again.
void share_shards(const Recipe& recipe, const RunFolder& run, const Recipe& other_recipe,
                  const RunFolder& other);

/// Such as "round 2 of 5".
std::string name_round(int64_t round, int64_t rounds);

}  // namespace eyas
