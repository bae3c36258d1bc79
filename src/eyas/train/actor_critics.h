#pragma once

#include <memory>

#include "eyas/learn/actor_critic.h"
#include "eyas/learn/reinforcement_options.h"
#include "eyas/train/trainer.h"

namespace eyas {

struct ActorCriticSetup {
  Network network;
  ReinforcementOptions options;

  /// The network's weights to start from, or what `ActorCritic::state` returned.
  Arrays state;

  Random random;  ///< For the critic's first weights.
  Trainer::ForEach for_each;
  std::string device = "cpu";
};

std::unique_ptr<PpoNetworks> make_ppo_networks(const ActorCriticSetup& setup);
std::unique_ptr<SacNetworks> make_sac_networks(const ActorCriticSetup& setup);

}  // namespace eyas
