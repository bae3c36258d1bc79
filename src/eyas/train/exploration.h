#pragma once

#include "eyas/train/actor_critics.h"
#include "eyas/train/weights.h"

// What the networks of PPO and SAC share.

namespace eyas {

/// Draws a candidate for each row, by its score: [N] indices, as floats.
at::Tensor draw_choice(const Prediction& prediction, Random& random);

/// The chosen candidates, [N, A].
at::Tensor chosen_candidates(const Prediction& prediction, const at::Tensor& choice);

/// The logarithm of each choice's probability, [N]. There must be scores.
at::Tensor log_chance_of(const Prediction& prediction, const at::Tensor& choice);

at::Tensor normal_like(const at::Tensor& tensor, Random& random);

/// The network's weights, and beside them `extras`, whose given values are those to start from.
Weights make_actor(const ActorCriticSetup& setup, const Arrays& extras, const Adam& adam);

/// Weights for `critic`, kept in the state under `prefix`. At first, the layers that it has in
/// common with the network are the network's.
Weights make_critic(const ActorCriticSetup& setup, const Network& critic, const std::string& prefix,
                    const Adam& adam);

/// Of `actor`'s weights, those of `network`.
Arrays network_weights(const Network& network, const Weights& actor);

}  // namespace eyas
