#include "eyas/train/exploration.h"

#include <algorithm>

#include <ATen/TensorOperators.h>
#include <ATen/ops/empty.h>

#include "eyas/learn/batches.h"

namespace eyas {
namespace {

/// Noise comes from Eyas' streams and not from LibTorch's, so that a resumed run repeats.
template <class Draw>
at::Tensor filled_like(const at::Tensor& tensor, const Draw& draw) {
  const at::Tensor values = at::empty(tensor.sizes());
  std::generate_n(values.data_ptr<float>(), values.numel(), draw);
  return values.to(tensor.device());
}

}  // namespace

at::Tensor draw_choice(const Prediction& prediction, Random& random) {
  const at::Tensor& scores = prediction.scores;
  if (!scores.defined()) return prediction.candidates.new_zeros(prediction.candidates.size(0));
  const auto gumbel = [&] { return -std::log(-std::log1p(-random.uniform()) + 1e-20); };
  return (scores.detach() + filled_like(scores, gumbel)).argmax(1).to(at::kFloat);
}

at::Tensor chosen_candidates(const Prediction& prediction, const at::Tensor& choice) {
  const at::Tensor& all = prediction.candidates;
  if (!prediction.scores.defined()) return all.squeeze(1);
  return all.gather(1, choice.to(at::kLong).view({-1, 1, 1}).expand({-1, 1, all.size(2)}))
      .squeeze(1);
}

at::Tensor log_chance_of(const Prediction& prediction, const at::Tensor& choice) {
  return prediction.scores.log_softmax(1).gather(1, choice.to(at::kLong).unsqueeze(1)).squeeze(1);
}

at::Tensor normal_like(const at::Tensor& tensor, Random& random) {
  return filled_like(tensor, [&] { return random.normal(); });
}

Weights make_actor(const ActorCriticSetup& setup, const Arrays& extras, const Adam& adam) {
  ArraySpecs specs = setup.network.weight_specs();
  Arrays state = setup.state;
  for (const auto& [name, array] : extras) {
    specs[name] = array.spec();
    state.try_emplace(name, array);
  }
  return {specs, state, adam, setup.device};
}

Weights make_critic(const ActorCriticSetup& setup, const Network& critic, const std::string& prefix,
                    const Adam& adam) {
  Arrays state = under_prefix(prefix, setup.state);
  if (state.empty()) {
    state = critic.initial_weights(setup.random);
    for (auto& [name, array] : state) {
      if (setup.state.contains(name)) array = setup.state.at(name);
    }
  }
  return {critic.weight_specs(), state, adam, setup.device};
}

Arrays network_weights(const Network& network, const Weights& actor) {
  Arrays weights;
  for (const auto& [name, spec] : network.weight_specs()) {
    weights[name] = to_array(actor.values().at(name));
  }
  return weights;
}

}  // namespace eyas
