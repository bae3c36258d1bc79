#pragma once

#include "eyas/learn/reward_learner.h"

namespace eyas {

/// The most weights that a search may vary.
inline constexpr int64_t max_searched_weights = 2000;

/// Policy search on a fixed set of scenarios (Ng and Jordan, 2000), which makes the mean return a
/// function of the weights alone. It starts at `weights`, and varies those that the network's
/// `search_spreads` name. Throws InputError if there are none or too many.
std::unique_ptr<RewardLearner> make_search(const LearnerSetup& setup, const Arrays& weights);

}  // namespace eyas
