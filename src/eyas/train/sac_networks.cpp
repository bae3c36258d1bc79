#include <numbers>
#include <numeric>

#include <ATen/TensorOperators.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/softplus.h>

#include "eyas/learn/batches.h"
#include "eyas/train/exploration.h"

namespace eyas {
namespace {

/// An action drawn so that gradients flow through it.
struct Draw {
  at::Tensor choice;
  at::Tensor action;
  at::Tensor log_density;  ///< Of the choice and the action together.
};

/// Noise is added before a tanh, and a candidate is an action after it. So this inverts the tanh,
/// and goes on straight near its ends. The exported network then needs no squashing of its own.
at::Tensor unsquash(const at::Tensor& candidates) {
  constexpr double knee = 0.9;
  const at::Tensor inner = candidates.clamp(-knee, knee);
  return inner.atanh().add(candidates - inner, 1 / (1 - knee * knee));
}

Draw draw_action(const Tensors& weights, const Prediction& prediction, Random& random) {
  const at::Tensor choice = draw_choice(prediction, random);
  const at::Tensor log_spread = at::linear(prediction.features, weights.at("log_spread.weight"),
                                           weights.at("log_spread.bias"))
                                    .clamp(-8, 2);
  const at::Tensor noise = normal_like(log_spread, random);
  const at::Tensor free =
      unsquash(chosen_candidates(prediction, choice)).addcmul(log_spread.exp(), noise);
  // The logarithm of the tanh's slope is 2 (log 2 - x - softplus(-2 x)).
  const double constant = std::log(4 * std::sqrt(2 * std::numbers::pi));
  const at::Tensor of_noise = noise.square().mul_(-0.5).sub_(constant);
  const at::Tensor log_density =
      (of_noise - log_spread).add(free + at::softplus(-2 * free), 2).sum(1);
  return {choice, free.tanh(),
          prediction.scores.defined() ? log_density + log_chance_of(prediction, choice).detach()
                                      : log_density};
}

class TorchSac final : public SacNetworks {
 public:
  explicit TorchSac(const ActorCriticSetup& setup)
      : network_(setup.network),
        twins_(network_.critic(setup.options.critic_layers, 2, /*takes_action=*/true)),
        options_(setup.options),
        for_each_(setup.for_each),
        device_(setup.device),
        actor_(make_actor(setup, first_log_spread(setup), {})),
        critic_(make_critic(setup, twins_, "critic.", {})),
        target_(make_critic(setup, twins_, "target.", {})),
        temperature_(make_temperature(setup)) {}

  Arrays act(const Arrays& observations, Random random) const override {
    const Draw draw = draw_at(to_tensors(observations, device_), random);
    return to_arrays({{"choice", draw.choice}, {"action", draw.action}});
  }

  void update(const Parts& parts, Random random, bool with_actor) override {
    const int count = int(parts.size());
    const double rate = options_.sac.learning_rate;
    const double temperature = std::exp(temperature_.values().at("log").item<double>());

    const auto of_critic = [&](const Tensors& weights, int part) {
      return critic_loss(weights, parts[part], temperature, random.fork(part));
    };
    critic_.descend(count, for_each_, of_critic, rate);
    target_.approach(critic_, options_.sac.target_rate);
    if (!with_actor) return;

    std::vector<double> entropies(count);
    const auto of_actor = [&](const Tensors& weights, int part) {
      return actor_loss(weights, parts[part], temperature, random.fork(count + part),
                        entropies[part]);
    };
    actor_.descend(count, for_each_, of_actor, rate);

    const double surplus = std::reduce(entropies.begin(), entropies.end()) / count -
                           options_.sac.entropy * double(network_.action_size());
    const auto of_temperature = [&](const Tensors& weights, int /*part*/) {
      return weights.at("log") * surplus;
    };
    temperature_.descend(1, for_each_, of_temperature, rate);
  }

  Arrays weights() const override { return network_weights(network_, actor_); }

  Arrays state() const override {
    Arrays state = actor_.state();
    state.merge(with_prefix("critic.", critic_.state()));
    state.merge(with_prefix("target.", to_arrays(target_.values())));
    state.merge(with_prefix("temperature.", temperature_.state()));
    return state;
  }

 private:
  static Arrays first_log_spread(const ActorCriticSetup& setup) {
    const Network& network = setup.network;
    const int64_t features = network.layers()[network.features()].shape[0];
    return {{"log_spread.weight", {Dtype::float32, {network.action_size(), features}}},
            {"log_spread.bias",
             Array::of(std::vector(network.action_size(), float(std::log(setup.options.spread))))}};
  }

  static Weights make_temperature(const ActorCriticSetup& setup) {
    Arrays state = under_prefix("temperature.", setup.state);
    state.try_emplace("log", Array::of<float>({float(std::log(setup.options.sac.temperature))}));
    return {{{"log", {Dtype::float32, {1}}}}, state, {}, setup.device};
  }

  Draw draw_at(const Tensors& observations, Random& random) const {
    return draw_action(actor_.values(), forward(network_, actor_.values(), observations), random);
  }

  /// The lesser twin's estimate for a drawn action, with the reward for entropy.
  at::Tensor soft_value(const Weights& critic, Tensors observations, const Draw& draw,
                        double temperature) const {
    observations["action"] = draw.action;
    const at::Tensor both = forward(twins_, critic.values(), observations).candidates;
    return both.amin({1, 2}).sub(draw.log_density, temperature);
  }

  at::Tensor critic_loss(const Tensors& weights, const Experience& experience, double temperature,
                         Random random) const {
    const Tensors batch = to_tensors(experience, device_);
    const Tensors next = to_tensors(under_prefix("next.", experience), device_);
    const at::Tensor ahead = soft_value(target_, next, draw_at(next, random), temperature);
    const at::Tensor target =
        batch.at("reward").addcmul(batch.at("alive"), ahead, options_.discount);
    return (forward(twins_, weights, batch).candidates - target.view({-1, 1, 1})).square().mean();
  }

  at::Tensor actor_loss(const Tensors& weights, const Experience& experience, double temperature,
                        Random random, double& entropy) const {
    const Tensors batch = to_tensors(experience, device_);
    const Prediction prediction = forward(network_, weights, batch);
    const Draw first = draw_action(weights, prediction, random);
    const at::Tensor value = soft_value(critic_, batch, first, temperature);
    entropy = -first.log_density.detach().mean().item<double>();
    if (!prediction.scores.defined()) return -value.mean();

    // No gradient flows through a choice, so the scores learn which of two draws did better.
    const Draw second = draw_action(weights, prediction, random);
    const at::Tensor other_value = soft_value(critic_, batch, second, temperature);
    const at::Tensor preference =
        log_chance_of(prediction, first.choice) - log_chance_of(prediction, second.choice);
    return (value + other_value + (value - other_value).detach() * preference).mean() / -2;
  }

  Network network_;
  Network twins_;
  ReinforcementOptions options_;
  Trainer::ForEach for_each_;
  at::Device device_;
  Weights actor_;
  Weights critic_;
  Weights target_;
  Weights temperature_;
};

}  // namespace

std::unique_ptr<SacNetworks> make_sac_networks(const ActorCriticSetup& setup) {
  return std::make_unique<TorchSac>(setup);
}

}  // namespace eyas
