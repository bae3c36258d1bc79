#pragma once

#include <memory>
#include <vector>

#include "eyas/learn/network.h"
#include "eyas/learn/reinforcement_options.h"
#include "eyas/sim/episode.h"

namespace eyas {

struct LearnerSetup {
  std::shared_ptr<const Task> task;
  Network network;
  ReinforcementOptions options;
  uint64_t seed = 0;
  bool pretrained = false;  ///< Whether the network starts from trained weights.
};

/// Improves a network's weights by the rewards of its episodes: PPO, SAC or policy search.
class RewardLearner {
 public:
  virtual ~RewardLearner() = default;

  /// Plays some steps and learns from them.
  virtual void iterate() = 0;

  virtual int64_t steps_played() const = 0;

  /// Of the episodes that have ended since the last call.
  virtual std::vector<double> take_returns() = 0;

  virtual Arrays policy_weights() const = 0;

  /// Enough to carry on as if it had never stopped. `restore` throws InputError.
  virtual Arrays state() const = 0;
  virtual void restore(const Arrays& state) = 0;
};

}  // namespace eyas
