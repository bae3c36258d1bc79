#include "eyas/pipeline/collection.h"

#include <atomic>

#include <fmt/format.h>

#include "eyas/io/npz.h"
#include "eyas/learn/collect.h"
#include "eyas/sim/threads.h"

namespace eyas {
namespace {

/// Shards named `<stem>-<number>.npz`, from the index `first` on, that hold `all.samples` together.
std::vector<fs::path> fill_shards(const Recipe& recipe, const Crew& crew, const ShardSetup& all,
                                  const fs::path& stem, const std::string& stage,
                                  const Progress& progress) {
  const auto task = recipe.robot().task();
  const int64_t each = recipe.imitation.shard_samples;
  std::vector<fs::path> paths((all.samples + each - 1) / each);
  std::atomic<int64_t> done = 0;
  parallel_for(std::ssize(paths), [&](int64_t i) {
    const ShardSetup setup{all.seed, all.purpose, all.index + i,
                           std::min(each, all.samples - i * each)};
    paths[i] = fmt::format("{}-{:05}.npz", stem.string(), i);
    if (fs::exists(paths[i])) {
      done += setup.samples;
      return;
    }
    progress(stage, done, all.samples);
    write_npz(paths[i], collect_shard(*task, crew, setup));
    progress(stage, done += setup.samples, all.samples);
  });
  return paths;
}

Crew expert_alone(const Recipe& recipe) {
  return {recipe.robot().pilots().at(recipe.robot().expert())};
}

}  // namespace

std::string name_round(int64_t round, int64_t rounds) {
  return fmt::format("round {} of {}", round + 1, rounds);
}

std::vector<fs::path> collect_round(const Recipe& recipe, const RunFolder& run, int round,
                                    const std::optional<Policy>& learner,
                                    const Progress& progress) {
  constexpr int64_t shards_per_round = int64_t{1} << 32;
  const ImitationOptions& imitation = recipe.imitation;
  Crew crew = expert_alone(recipe);
  if (learner && imitation.method != "cloning") {
    crew.learner = policy_pilot(*learner);
    crew.expert_share = std::pow(imitation.expert_share, round);
  }
  const ShardSetup all{uint64_t(recipe.seed), Purpose::training, round * shards_per_round,
                       imitation.samples_per_round};
  return fill_shards(recipe, crew, all, run.data() / fmt::format("round{:02}", round + 1),
                     "Collecting " + name_round(round, imitation.rounds), progress);
}

std::vector<fs::path> collect_validation(const Recipe& recipe, const RunFolder& run,
                                         const Progress& progress) {
  const ShardSetup all{uint64_t(recipe.seed), Purpose::validation, 0,
                       recipe.imitation.validation_samples};
  return fill_shards(recipe, expert_alone(recipe), all, run.validation() / "shard",
                     "Collecting for validation", progress);
}

}  // namespace eyas
