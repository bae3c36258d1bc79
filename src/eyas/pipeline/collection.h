#pragma once

#include <vector>

#include "eyas/core/progress.h"
#include "eyas/learn/collect.h"
#include "eyas/pipeline/ranks.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/pipeline/run_folder.h"

namespace eyas {

/// Both collect, on all threads and ranks, the shards that are not there yet, and return the paths
/// of all. `learners` are the bytes of the policies that the rounds before have left.
std::vector<fs::path> collect_round(const Recipe& recipe, const RunFolder& run, int round,
                                    const std::vector<std::string>& learners,
                                    const Progress& progress);
std::vector<fs::path> collect_validation(const Recipe& recipe, const RunFolder& run,
                                         const Progress& progress);

/// A rank's part of either.
void collect_share(const Recipe& recipe, const Json& order, Share share, const Progress& progress);

/// The recipe's expert and its method for a round, still without learners.
Crew make_crew(const Recipe& recipe, int round);

/// Adds to `folder`, which is not a run, the first round that it lacks, and returns the new shards.
/// If the crew throws, what it had collected is stored, in a short shard if need be.
std::vector<fs::path> add_round(const Recipe& recipe, const fs::path& folder,
                                const std::function<Crew(int round)>& crew_for,
                                const Progress& progress);

/// Links into `run` each shard of `other` that it would only collect again.
void share_shards(const Recipe& recipe, const RunFolder& run, const Recipe& other_recipe,
                  const RunFolder& other);

/// Such as "round 2 of 5".
std::string name_round(int64_t round, int64_t rounds);

}  // namespace eyas
