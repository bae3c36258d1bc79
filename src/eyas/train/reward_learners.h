#pragma once

#include <memory>
#include <string>

#include "eyas/learn/reward_learner.h"
#include "eyas/train/trainer.h"

namespace eyas {

/// The learner of `method`, which is `ppo`, `sac` or `search`. It carries on from `state`, which
/// another has returned, or starts from `weights` if that is empty. Throws InputError.
std::unique_ptr<RewardLearner> make_reward_learner(const std::string& method,
                                                   const LearnerSetup& setup, const Arrays& weights,
                                                   const Arrays& state,
                                                   const Trainer::ForEach& for_each,
                                                   const std::string& device = "cpu");

}  // namespace eyas
