#include "eyas/pipeline/methods.h"

#include "eyas/pipeline/checkpoint.h"
#include "eyas/pipeline/learning.h"
#include "eyas/pipeline/reinforcement.h"

namespace eyas {
namespace {

/// A folder inside `run` for a policy that is learned on the way, starting from `start`.
RunFolder branch(const RunFolder& run, const std::string& name, const Checkpoint& start) {
  RunFolder stage{run.path / name};
  if (!fs::exists(stage.checkpoint())) start.write(stage.checkpoint());
  return stage;
}

/// Replaces the run's untrained weights by those that imitation learns.
void imitate_first(const Recipe& recipe, const RunFolder& run, const Progress& progress) {
  const Checkpoint start = Checkpoint::read(run.checkpoint());
  if (start.pretrained) return;
  const RunFolder stage = branch(run, "imitation", start);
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
                  const Registry& /*robots*/, const Progress& progress) {
  learn_by_method(recipe, run, data, progress);
}

}  // namespace eyas
