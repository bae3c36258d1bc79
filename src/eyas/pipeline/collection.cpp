#include "eyas/pipeline/collection.h"

#include <atomic>
#include <set>

#include <fmt/format.h>

#include "eyas/io/npz.h"
#include "eyas/learn/collect.h"
#include "eyas/sim/threads.h"

namespace eyas {
namespace {

/// The shards of one round, or of validation.
struct Batch {
  ShardSetup all;  ///< The first shard's, but with the labels of them all.
  int64_t labels_each;
  fs::path stem;

  static Batch of_round(const Recipe& recipe, const RunFolder& run, int round) {
    constexpr int64_t shards_per_round = int64_t{1} << 32;
    return {{uint64_t(recipe.seed), Purpose::training, round * shards_per_round,
             recipe.imitation.samples_per_round},
            recipe.imitation.shard_samples,
            run.data() / fmt::format("round{:02}", round + 1)};
  }
  static Batch of_validation(const Recipe& recipe, const RunFolder& run) {
    return {{uint64_t(recipe.seed), Purpose::validation, 0, recipe.imitation.validation_samples},
            recipe.imitation.shard_samples,
            run.validation() / "shard"};
  }

  int64_t count() const { return (all.labels + labels_each - 1) / labels_each; }
  fs::path path(int64_t i) const { return fmt::format("{}-{:05}.npz", stem.string(), i); }
  ShardSetup setup(int64_t i) const {
    return {all.seed, all.purpose, all.index + i,
            std::min(labels_each, all.labels - i * labels_each)};
  }
};

std::vector<fs::path> fill(const Batch& batch, const Task& task, const Crew& crew,
                           const std::string& stage, const Progress& progress) {
  std::vector<fs::path> paths(batch.count());
  std::atomic<int64_t> done = 0;
  parallel_for(batch.count(), [&](int64_t i) {
    paths[i] = batch.path(i);
    if (fs::exists(paths[i])) {
      ++done;
      return;
    }
    progress(stage, done, batch.count());
    write_npz(paths[i], collect_shard(task, crew, batch.setup(i)));
    progress(stage, ++done, batch.count());
  });
  return paths;
}

void link_missing(const Batch& from, const Batch& to) {
  for (int64_t i = 0; i < std::min(from.count(), to.count()); ++i) {
    if (from.setup(i).labels != to.setup(i).labels) continue;
    // Where a link cannot be made, the shard is collected like any other.
    std::error_code ignored;
    fs::create_directories(to.stem.parent_path());
    fs::create_hard_link(from.path(i), to.path(i), ignored);
  }
}

/// The options that the expert's own episodes depend on.
std::vector<std::string> episode_options(const Recipe& recipe) {
  const std::set<std::string> others{"imitation", "training", "network", "evaluation", "report"};
  std::vector<std::string> lines;
  const Options options = recipe.options();
  for (const Options::Field& field : options.fields()) {
    if (others.contains(field.key.substr(0, field.key.find('.')))) continue;
    lines.push_back(field.key + '=' + format_value(field));
  }
  return lines;
}

Crew expert_alone(const Recipe& recipe) {
  return {recipe.robot().pilots().at(recipe.robot().expert())};
}

}  // namespace

std::string name_round(int64_t round, int64_t rounds) {
  return fmt::format("round {} of {}", round + 1, rounds);
}

std::vector<fs::path> collect_round(const Recipe& recipe, const RunFolder& run, int round,
                                    const std::vector<Policy>& learners, const Progress& progress) {
  const ImitationOptions& imitation = recipe.imitation;
  Crew crew = expert_alone(recipe);
  crew.strategy = make_strategy(imitation, round);
  crew.label_delay_steps = imitation.label_delay_steps;
  if (round > 0 && imitation.method != "cloning") {
    for (const Policy& learner : learners) crew.learners.push_back(policy_pilot(learner));
  }
  return fill(Batch::of_round(recipe, run, round), *recipe.robot().task(), crew,
              "Collecting " + name_round(round, imitation.rounds), progress);
}

std::vector<fs::path> collect_validation(const Recipe& recipe, const RunFolder& run,
                                         const Progress& progress) {
  return fill(Batch::of_validation(recipe, run), *recipe.robot().task(), expert_alone(recipe),
              "Collecting for validation", progress);
}

void share_shards(const Recipe& recipe, const RunFolder& run, const Recipe& other_recipe,
                  const RunFolder& other) {
  if (episode_options(recipe) != episode_options(other_recipe)) return;
  link_missing(Batch::of_validation(other_recipe, other), Batch::of_validation(recipe, run));

  const ImitationOptions& ours = recipe.imitation;
  const ImitationOptions& theirs = other_recipe.imitation;
  if (ours.label_delay_steps != theirs.label_delay_steps) return;
  const int rounds = ours.method == "cloning" && theirs.method == "cloning" ? ours.rounds : 1;
  for (int round = 0; round < rounds; ++round) {
    link_missing(Batch::of_round(other_recipe, other, round), Batch::of_round(recipe, run, round));
  }
}

}  // namespace eyas
