#include "eyas/pipeline/collection.h"

#include <atomic>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/io/npz.h"
#include "eyas/pipeline/orders.h"
#include "eyas/pipeline/shard_file.h"
#include "eyas/sim/threads.h"

namespace eyas {
namespace {

constexpr int validation_round = -1;

/// The shards of one round, or of validation.
struct Batch {
  ShardSetup all;  ///< The first shard's, but with the labels of them all.
  int64_t labels_each;
  fs::path stem;

  static Batch of_round(const Recipe& recipe, const RunFolder& run, int round) {
    if (round == validation_round) return of_validation(recipe, run);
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

  std::vector<fs::path> paths() const {
    std::vector<fs::path> paths(count());
    for (int64_t i = 0; i < count(); ++i) paths[i] = path(i);
    return paths;
  }
  std::vector<int64_t> missing() const {
    std::vector<int64_t> indices;
    for (int64_t i = 0; i < count(); ++i) {
      if (!fs::exists(path(i))) indices.push_back(i);
    }
    return indices;
  }
};

/// What becomes of a shard's labels if its crew throws. A run must not take a short shard for
/// whole.
enum class Unfinished { set_aside, kept };

void fill(const Batch& batch, std::span<const int64_t> indices, const Task& task, const Crew& crew,
          Unfinished unfinished, const std::string& stage, const Progress& progress) {
  std::atomic<int64_t> done = 0;
  parallel_for(std::ssize(indices), [&](int64_t i) {
    const fs::path path = batch.path(indices[i]);
    const ShardSetup setup = batch.setup(indices[i]);
    progress(stage, done, std::ssize(indices));
    if (unfinished == Unfinished::kept) {
      const auto write = [&](const Arrays& shard) { write_npz(path, shard); };
      write(collect_shard(task, crew, setup, write));
    } else {
      complete_shard(task, crew, setup, path);
    }
    progress(stage, ++done, std::ssize(indices));
  });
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
  const std::set<std::string> others{"imitation", "training", "network", "evaluation", "report",
                                     "method",    "rl",       "reward",  "fine_tuning"};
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

Crew make_crew(const Recipe& recipe, int round) {
  Crew crew = expert_alone(recipe);
  crew.strategy = make_strategy(recipe.imitation, round);
  crew.label_delay_steps = recipe.imitation.label_delay_steps;
  return crew;
}

void collect_share(const Recipe& recipe, const Json& order, Share share, const Progress& progress) {
  const int round = order.at("round");
  const bool validation = round == validation_round;
  Crew crew = validation ? expert_alone(recipe) : make_crew(recipe, round);
  for (const std::string onnx : order.at("learners")) {
    crew.learners.push_back(policy_pilot(Policy::from_bytes(onnx)));
  }
  const auto missing = order.at("missing").get<std::vector<int64_t>>();
  const int64_t count = std::ssize(missing);
  fill(Batch::of_round(recipe, {folder_of(order)}, round),
       std::span(missing).subspan(share.first_of(count), share.size_of(count)),
       *recipe.robot().lessons(), crew, Unfinished::set_aside,
       "Collecting " + (validation ? "for validation" : name_round(round, recipe.imitation.rounds)),
       progress);
}

std::vector<fs::path> collect_round(const Recipe& recipe, const RunFolder& run, int round,
                                    const std::vector<std::string>& learners,
                                    const Progress& progress) {
  const Batch batch = Batch::of_round(recipe, run, round);
  Json order = make_order(Errand::collect, &recipe, run.path);
  order["round"] = round;
  order["missing"] = batch.missing();
  order["learners"] =
      round > 0 && recipe.imitation.method != "cloning" ? Json(learners) : Json::array();
  share_out(order, [&](Share share) {
    collect_share(recipe, order, share, progress);
    return Json();
  });
  return batch.paths();
}

std::vector<fs::path> collect_validation(const Recipe& recipe, const RunFolder& run,
                                         const Progress& progress) {
  return collect_round(recipe, run, validation_round, {}, progress);
}

std::vector<fs::path> add_round(const Recipe& recipe, const fs::path& folder,
                                const std::function<Crew(int round)>& crew_for,
                                const Progress& progress) {
  const RunFolder run{folder};
  if (fs::exists(run.recipe()))
    throw InputError(folder.string() + ": is a run, whose data never changes");
  fs::create_directories(folder);
  const FolderLock lock(folder);
  for (int round = 0;; ++round) {
    const Batch batch = Batch::of_round(recipe, run, round);
    const std::vector<int64_t> missing = batch.missing();
    if (std::ssize(missing) < batch.count()) continue;
    fill(batch, missing, *recipe.robot().lessons(), crew_for(round), Unfinished::kept, "Collecting",
         progress);
    return batch.paths();
  }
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
