#include <ATen/TensorOperators.h>
#include <ATen/ops/mse_loss.h>

#include "eyas/learn/batches.h"
#include "eyas/train/exploration.h"

namespace eyas {
namespace {

class TorchPpo final : public PpoNetworks {
 public:
  explicit TorchPpo(const ActorCriticSetup& setup)
      : network_(setup.network),
        value_network_(network_.critic(setup.options.critic_layers, 1, /*takes_action=*/false)),
        ppo_(setup.options.ppo),
        for_each_(setup.for_each),
        device_(setup.device),
        actor_(make_actor(setup, {{"log_spread", first_log_spread(setup)}}, adam())),
        critic_(make_critic(setup, value_network_, "critic.", adam())) {}

  Arrays act(const Arrays& observations, Random random) const override {
    const Prediction prediction =
        forward(network_, actor_.values(), to_tensors(observations, device_));
    const at::Tensor choice = draw_choice(prediction, random);
    const at::Tensor centre = chosen_candidates(prediction, choice);
    const at::Tensor spread = actor_.values().at("log_spread").exp();
    return to_arrays(
        {{"choice", choice}, {"action", centre.addcmul(spread, normal_like(centre, random))}});
  }

  Arrays appraise(const Experience& experience) const override {
    const Tensors batch = to_tensors(experience, device_);
    const Tensors next = to_tensors(under_prefix("next.", experience), device_);
    const Prediction prediction = forward(network_, actor_.values(), batch);
    return to_arrays({{"log_probability", log_probability(actor_.values(), prediction, batch)},
                      {"value", value(critic_.values(), batch)},
                      {"next.value", value(critic_.values(), next)}});
  }

  void update(const Parts& parts, double learning_rate, bool with_actor) override {
    std::vector<Tensors> batch;
    for (const Experience& part : parts) batch.push_back(to_tensors(part, device_));
    const auto value_loss = [&](const Tensors& weights, int part) {
      return at::mse_loss(value(weights, batch[part]), batch[part].at("return"));
    };
    const auto actor_loss = [&](const Tensors& weights, int part) {
      return clipped_loss(weights, batch[part]);
    };
    critic_.descend(int(parts.size()), for_each_, value_loss, learning_rate);
    if (with_actor) actor_.descend(int(parts.size()), for_each_, actor_loss, learning_rate);
  }

  Arrays weights() const override { return network_weights(network_, actor_); }

  Arrays state() const override {
    Arrays state = actor_.state();
    state.merge(with_prefix("critic.", critic_.state()));
    return state;
  }

 private:
  static Array first_log_spread(const ActorCriticSetup& setup) {
    return Array::of(
        std::vector(setup.network.action_size(), float(std::log(setup.options.spread))));
  }

  Adam adam() const { return {.max_gradient_norm = ppo_.max_gradient_norm}; }

  at::Tensor value(const Tensors& weights, const Tensors& batch) const {
    return forward(value_network_, weights, batch).candidates.view(-1);
  }

  /// Of the batch's choices and actions, less a constant.
  static at::Tensor log_probability(const Tensors& weights, const Prediction& prediction,
                                    const Tensors& batch) {
    const at::Tensor& log_spread = weights.at("log_spread");
    const at::Tensor& choice = batch.at("choice");
    const at::Tensor offset = batch.at("action") - chosen_candidates(prediction, choice);
    const at::Tensor of_noise =
        (-log_spread.sum()).addmv(offset * offset, (-2 * log_spread).exp(), 1, -0.5);
    return prediction.scores.defined() ? of_noise + log_chance_of(prediction, choice) : of_noise;
  }

  /// Its gradient is that of the clipped objective: a sample pulls on its log-probability with its
  /// ratio times its advantage, until the ratio has moved by `clip` in that direction.
  at::Tensor clipped_loss(const Tensors& weights, const Tensors& batch) const {
    const Prediction prediction = forward(network_, weights, batch);
    const at::Tensor now = log_probability(weights, prediction, batch);
    const at::Tensor& advantage = batch.at("advantage");
    constexpr double greatest_log_ratio = 5;
    const at::Tensor ratio =
        (now.detach() - batch.at("log_probability")).clamp_max_(greatest_log_ratio).exp_();
    const at::Tensor pull =
        (ratio - 1).mul_(advantage.sign()).lt_(ppo_.clip).mul_(ratio).mul_(advantage);
    at::Tensor loss = now.dot(pull.div_(-double(now.size(0))));
    if (ppo_.entropy_weight == 0) return loss;

    at::Tensor entropy = weights.at("log_spread").sum();
    if (prediction.scores.defined()) {
      const at::Tensor log_chances = prediction.scores.log_softmax(1);
      entropy = entropy - (log_chances.exp() * log_chances).sum(1).mean();
    }
    return loss.sub(entropy, ppo_.entropy_weight);
  }

  Network network_;
  Network value_network_;
  PpoOptions ppo_;
  Trainer::ForEach for_each_;
  at::Device device_;
  Weights actor_;
  Weights critic_;
};

}  // namespace

std::unique_ptr<PpoNetworks> make_ppo_networks(const ActorCriticSetup& setup) {
  return std::make_unique<TorchPpo>(setup);
}

}  // namespace eyas
