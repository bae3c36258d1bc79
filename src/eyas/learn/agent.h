#pragma once

#include "eyas/learn/actor_critic.h"
#include "eyas/learn/normaliser.h"
#include "eyas/learn/reward_learner.h"

namespace eyas {

/// What PPO and SAC share.
class Agent : public RewardLearner {
 public:
  /// The most memory that remembered steps may take.
  static constexpr int64_t max_memory_bytes = int64_t{8} << 30;

  /// What `state` holds under this is not for `restore`, but to make the networks from.
  static constexpr const char* networks_prefix = "networks.";

  int64_t steps_played() const override { return steps_played_; }
  std::vector<double> take_returns() override { return environments_.take_returns(); }
  Arrays policy_weights() const override { return normaliser_.fold(networks_->weights()); }
  Arrays state() const override;
  void restore(const Arrays& state) override;

 protected:
  Agent(LearnerSetup setup, std::shared_ptr<const ActorCritic> networks, int environments);

  const ReinforcementOptions& options() const { return setup_.options; }
  const Normaliser& normaliser() const { return normaliser_; }

  /// One step in each environment, with raw observations and rewards.
  Experience play();

  /// Zeros, laid out as `play` returns them. Throws InputError past `max_memory_bytes`.
  Experience make_memory(int64_t rows) const;

  /// A stream of its own for each step and each `use`.
  Random random(uint64_t use) const;

  /// A trained policy would be led astray by a critic that knows nothing yet.
  bool trains_actor() const { return !setup_.pretrained || steps_played_ > options().critic_steps; }

  /// The given rows, shared out between as many threads as are worth it.
  static Parts gather_parts(const Experience& memory, std::span<const int64_t> rows);

 private:
  LearnerSetup setup_;
  std::shared_ptr<const ActorCritic> networks_;
  Environments environments_;
  Normaliser normaliser_;
  int64_t steps_played_ = 0;
};

}  // namespace eyas
