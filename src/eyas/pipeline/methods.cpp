#include "eyas/pipeline/methods.h"

#include "eyas/core/settings.h"
#include "eyas/pipeline/checkpoint.h"
#include "eyas/pipeline/learning.h"
#include "eyas/pipeline/model_stage.h"
#include "eyas/pipeline/reinforcement.h"
#include "eyas/pipeline/stored_weights.h"
#include "eyas/robots/modelling.h"

namespace eyas {
namespace {

/// A folder within a run, for a policy that is learned on the way, starting from `start`.
RunFolder branch(const fs::path& folder, const Checkpoint& start) {
  RunFolder stage{folder};
  if (!fs::exists(stage.checkpoint())) start.write(stage.checkpoint());
  return stage;
}

Recipe variant_of(const RunFolder& run, const Settings& changes, const Registry& robots) {
  return Recipe::prepared(robots, amended(Recipe::read(run.recipe(), robots), changes));
}

Setting on_model_of(const RunFolder& run) {
  return {"model", {run.model().string()}, run.path.string()};
}

/// Replaces the run's untrained weights by those that imitation learns.
void imitate_first(const Recipe& recipe, const RunFolder& run, const Progress& progress) {
  const Checkpoint start = Checkpoint::read(run.checkpoint());
  if (start.pretrained) return;
  const RunFolder stage = branch(run.path / "imitation", start);
  if (!fs::exists(stage.policy())) learn(recipe, stage, {}, progress);
  Checkpoint taught = Checkpoint::read(stage.checkpoint());
  taught.round = 0;
  taught.state = read_weights(stage, recipe.robot().network());
  taught.pretrained = true;
  taught.write(run.checkpoint());
}

void learn_by_method(const Recipe& recipe, const RunFolder& run, const std::vector<fs::path>& data,
                     const Progress& progress) {
  if (recipe.method == "imitation") return learn(recipe, run, data, progress);
  if (recipe.rl.imitate_first) imitate_first(recipe, run, progress);
  reinforce(recipe, run, progress);
}

}  // namespace

void require_method(const Recipe& recipe, const Job& job) {
  if (recipe.method == "imitation") {
    if (job.stages != Job::Stages::train || !job.data.empty()) return;
    throw InputError("train needs --data; `eyas run` collects its own");
  }
  if (job.stages == Job::Stages::collect || !job.data.empty()) {
    throw InputError("shards are for imitation, but the recipe's method is " + recipe.method +
                     ". Add --set method=imitation");
  }
}

void learn_policy(const Recipe& recipe, const RunFolder& run, const std::vector<fs::path>& data,
                  const Registry& robots, const Progress& progress) {
  const Modelling* modelling = recipe.robot().modelling();
  if (modelling == nullptr || modelling->rounds() == 0)
    return learn_by_method(recipe, run, data, progress);

  // Each round learns afresh, on the model of all flights so far.
  Pilot latest;
  for (int round = 0; round < modelling->rounds(); ++round) {
    const RunFolder stage = round + 1 == modelling->rounds()
                                ? run
                                : branch(run.path / ("round" + std::to_string(round + 1)),
                                         Checkpoint::read(run.checkpoint()));
    identify_round(recipe, run, round, round == 0 ? nullptr : &latest, stage.model(), robots,
                   progress);
    if (!fs::exists(stage.policy()))
      learn_by_method(variant_of(run, {on_model_of(stage)}, robots), stage, data, progress);
    latest = policy_pilot(Policy::load(stage.policy()));
  }
}

void learn_baseline(const Recipe& recipe, const RunFolder& run, const Registry& robots,
                    const Progress& progress) {
  const Modelling* modelling = recipe.robot().modelling();
  if (modelling == nullptr || fs::exists(run.baseline().policy())) return;
  Settings on_model;
  if (modelling->rounds() > 0) on_model.push_back(on_model_of(run));
  const Recipe rival = variant_of(run, amended(modelling->baseline_settings(), on_model), robots);
  if (rival.to_yaml() == variant_of(run, on_model, robots).to_yaml() &&
      !Checkpoint::read(run.checkpoint()).pretrained) {
    // The run has learned the baseline itself.
    return write_file(run.baseline().policy(), MappedFile(run.policy()).text());
  }
  const Checkpoint start{
      .state = rival.robot().network().initial_weights({uint64_t(rival.seed), Purpose::weights})};
  learn_by_method(rival, branch(run.baseline().path, start), {},
                  [&](const std::string& /*stage*/, int64_t done, int64_t total) {
                    progress("Tuning the baseline", done, total);
                  });
}

}  // namespace eyas
