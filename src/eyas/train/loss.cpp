#include <ATen/TensorOperators.h>

#include "eyas/learn/imitation.h"
#include "eyas/train/tensors.h"

namespace eyas {
namespace {

/// Scores learn how likely each candidate is to be among the best. That alone would favour one that
/// is often best and sometimes fatal, so they also pay the regret that they expect.
at::Tensor choice_loss(const TrainingOptions& options, const at::Tensor& scores,
                       const at::Tensor& regret) {
  const at::Tensor log_choice = scores.log_softmax(1);
  return (options.regret_weight * log_choice.exp() * regret -
          (regret / -options.temperature).softmax(1) * log_choice)
      .sum();
}

/// Expert intervention learning reads minus a score as a cost Q, with its bound at 0. Hinges put
/// good actions below the bound and bad ones above it, and rank the expert's before the others.
at::Tensor intervention_loss(const Prediction& prediction, const Tensors& batch,
                             const at::Tensor& regret) {
  constexpr double margin = 1;
  constexpr double margin_per_regret = 4;
  const auto is = [&](Verdict verdict) { return batch.at("verdict") == int(verdict); };
  const at::Tensor taken =
      (prediction.candidates.detach() - batch.at("action").unsqueeze(1)).square().sum(2).argmin(1);
  const at::Tensor chosen = regret.argmin(1).where(is(Verdict::label), taken).unsqueeze(1);
  const at::Tensor cost = -prediction.scores;
  const at::Tensor chosen_cost = cost.gather(1, chosen);
  const at::Tensor ranking =
      (chosen_cost - cost + (margin_per_regret * regret).clamp_max(2 * margin)).relu().mean(1);
  const at::Tensor bound = (margin + chosen_cost.squeeze(1) * (1 - 2 * is(Verdict::bad))).relu();
  // There are many steps that nobody objected to, and each says little.
  constexpr double bound_weight = 0.05;
  return ranking.where(is(Verdict::label), bound_weight * bound).sum();
}

}  // namespace

at::Tensor imitation_loss(const Network& network, const TrainingOptions& options,
                          const Prediction& prediction, const Tensors& batch) {
  if (!prediction.scores.defined()) {
    const at::Tensor miss = prediction.candidates.squeeze(1) - batch.at("action");
    return (options.loss == "mae" ? miss.abs() : miss.square()).mean();
  }
  constexpr double greatest_regret = 4;
  const at::Tensor& costs = batch.at("costs");
  const at::Tensor regret = (costs - costs.amin(1, /*keepdim=*/true)).clamp_max(greatest_regret);

  // A candidate's action matters as far as it might be chosen. A learner's own is never imitated.
  constexpr double breadth = 4;
  const bool has_verdicts = batch.contains("verdict");
  at::Tensor relevance = (regret / (-breadth * options.temperature)).softmax(1);
  if (has_verdicts) relevance *= (batch.at("verdict") == int(Verdict::label)).unsqueeze(1);
  relevance *= options.candidate_weight /
               (network.reach() * network.reach() * double(network.action_size()));
  const at::Tensor miss = prediction.candidates - batch.at("candidates");
  // LibTorch is slow to broadcast along so short an axis.
  const at::Tensor weights = relevance.view({-1, 1}).mm(miss.new_ones({1, miss.size(2)})).view(-1);
  const at::Tensor scoring = has_verdicts ? intervention_loss(prediction, batch, regret)
                                          : choice_loss(options, prediction.scores, regret);
  return (scoring + (miss * miss).view(-1).dot(weights)) / costs.size(0);
}

}  // namespace eyas
