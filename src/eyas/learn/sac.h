#pragma once

#include "eyas/learn/agent.h"

namespace eyas {

/// Soft actor-critic with a learned temperature (Haarnoja et al., 2018). Its state includes its
/// replay buffer.
std::unique_ptr<RewardLearner> make_sac(const LearnerSetup& setup,
                                        const std::shared_ptr<SacNetworks>& networks);

}  // namespace eyas
