#include "eyas/pipeline/reinforcement.h"

#include <chrono>
#include <numeric>
#include <utility>

#include "eyas/learn/batches.h"
#include "eyas/learn/export.h"
#include "eyas/pipeline/checked_export.h"
#include "eyas/pipeline/checkpoint.h"
#include "eyas/pipeline/stored_weights.h"
#include "eyas/sim/threads.h"
#include "eyas/train/reward_learners.h"

namespace eyas {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto save_interval = std::chrono::seconds(5);

/// A checkpoint holds the policy's weights by their own names, and the learner's state under this.
constexpr const char* learner_prefix = "learner.";

/// Takes the state out of `checkpoint`, since a replay buffer is too large to keep twice.
std::unique_ptr<RewardLearner> make_learner(const Recipe& recipe, const RunFolder& run,
                                            Checkpoint& checkpoint) {
  const LearnerSetup setup{recipe.robot().task(), recipe.robot().network(), recipe.rl,
                           uint64_t(recipe.seed), checkpoint.pretrained};
  const Arrays state = std::exchange(checkpoint.state, {});
  return make_reward_learner(recipe.method, setup, weights_among(state, run, setup.network),
                             under_prefix(learner_prefix, state), parallel_for,
                             recipe.training.device);
}

/// How some validation episodes begin, as a batch.
Arrays first_observations(const Task& task, uint64_t seed) {
  constexpr int64_t count = 8;
  Arrays batch = zeros(task.observation_specs(), count);
  for (int64_t i = 0; i < count; ++i) {
    const auto episode = task.start({seed, Purpose::validation, i});
    // One that ended at once may have seen nothing.
    if (!episode->observation().empty()) put_row(episode->observation(), batch, i);
  }
  return batch;
}

class Reinforcement {
 public:
  Reinforcement(const Recipe& recipe, const RunFolder& run)
      : recipe_(recipe),
        run_(run),
        position_(Checkpoint::read(run.checkpoint())),
        learner_(make_learner(recipe, run, position_)) {}

  void learn(const Progress& progress) {
    constexpr int64_t notes = 100;
    const ReinforcementOptions& options = recipe_.rl;
    const int64_t steps = options.steps;
    while (position_.round < options.validations) {
      const int64_t played = learner_->steps_played();
      if (played >= steps * (position_.round + 1) / options.validations) {
        validate();
        continue;
      }
      do {
        learner_->iterate();
      } while (learner_->steps_played() * notes / steps == played * notes / steps);
      note_returns();
      progress("Learning by " + recipe_.method, std::min(learner_->steps_played(), steps), steps);
      if (Clock::now() > next_save_) save();
    }
    save();
    const std::string policy = onnx();
    const Robot& robot = recipe_.robot();
    const Trainer trained(robot.network(), recipe_.training, learner_->policy_weights(),
                          parallel_for);
    require_faithful_export(policy, trained, first_observations(*robot.task(), recipe_.seed));
    write_file(run_.policy(), policy);
  }

 private:
  std::string onnx() const {
    return export_policy(recipe_.robot().network(), learner_->policy_weights(), recipe_.options(),
                         /*clipped=*/true);
  }

  void note_returns() {
    const std::vector<double> returns = learner_->take_returns();
    if (returns.empty()) return;
    position_.history.steps_played.push_back(double(learner_->steps_played()));
    position_.history.training_return.push_back(
        std::accumulate(returns.begin(), returns.end(), 0.0) / double(returns.size()));
  }

  void validate() {
    const Score score =
        evaluate(*recipe_.robot().task(), policy_pilot(Policy::from_bytes(onnx())),
                 {uint64_t(recipe_.seed), Purpose::validation}, recipe_.rl.validation_episodes);
    // The history may begin with the rounds of imitation, whose samples count too.
    const std::vector<double>& samples = position_.history.labels;
    const int64_t earlier = std::ssize(samples) - position_.round;
    position_.finish_round(
        learner_->steps_played() + (earlier > 0 ? int64_t(samples[earlier - 1]) : 0),
        score.success_rate());
  }

  /// A large replay buffer is saved seldom enough to take a twentieth of the time.
  void save() {
    const auto start = Clock::now();
    position_.count_cpu();
    Checkpoint checkpoint = position_;
    checkpoint.state = learner_->policy_weights();
    checkpoint.state.merge(with_prefix(learner_prefix, learner_->state()));
    checkpoint.write(run_.checkpoint());
    next_save_ =
        Clock::now() + std::max<Clock::duration>(save_interval, 20 * (Clock::now() - start));
  }

  const Recipe& recipe_;
  const RunFolder& run_;
  Checkpoint position_;
  std::unique_ptr<RewardLearner> learner_;
  Clock::time_point next_save_ = Clock::now();
};

}  // namespace

void reinforce(const Recipe& recipe, const RunFolder& run, const Progress& progress) {
  Reinforcement(recipe, run).learn(progress);
}

}  // namespace eyas
