#pragma once

#include "eyas/learn/agent.h"

namespace eyas {

/// Proximal policy optimisation (Schulman et al., 2017).
std::unique_ptr<RewardLearner> make_ppo(const LearnerSetup& setup,
                                        const std::shared_ptr<PpoNetworks>& networks);

/// Generalised advantage estimates, for an appraised rollout whose rows are those of all
/// `environments` at one step, then at the next.
std::vector<float> estimate_advantages(const Experience& rollout, int64_t environments,
                                       double discount, double lambda);

}  // namespace eyas
