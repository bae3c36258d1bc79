#include "eyas/train/reward_learners.h"

#include "eyas/learn/batches.h"
#include "eyas/learn/ppo.h"
#include "eyas/learn/sac.h"
#include "eyas/learn/search.h"
#include "eyas/train/actor_critics.h"

namespace eyas {

std::unique_ptr<RewardLearner> make_reward_learner(const std::string& method,
                                                   const LearnerSetup& setup, const Arrays& weights,
                                                   const Arrays& state,
                                                   const Trainer::ForEach& for_each,
                                                   const std::string& device) {
  const ActorCriticSetup networks{
      setup.network,
      setup.options,
      state.empty() ? weights : under_prefix(Agent::networks_prefix, state),
      Random(setup.seed, Purpose::weights).fork(1),
      for_each,
      device};
  auto learner = method == "ppo"   ? make_ppo(setup, make_ppo_networks(networks))
                 : method == "sac" ? make_sac(setup, make_sac_networks(networks))
                                   : make_search(setup, weights);
  if (!state.empty()) learner->restore(state);
  return learner;
}

}  // namespace eyas
