#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/hardsigmoid.h>
#include <ATen/ops/hardswish.h>
#include <ATen/ops/linear.h>

#include "eyas/train/tensors.h"

namespace eyas {
namespace {

using Kind = Layer::Kind;

at::Tensor apply(const Layer& layer, const std::vector<at::Tensor>& in, const Tensors& weights,
                 const Tensors& batch) {
  const auto weight = [&] { return weights.at(layer.name + ".weight"); };
  const auto bias = [&] { return weights.at(layer.name + ".bias"); };
  const Convolution& window = layer.convolution;
  switch (layer.kind) {
    case Kind::input:
      if (layer.dtype != Dtype::uint8) return batch.at(layer.name);
      return batch.at(layer.name).to(at::kFloat).mul_(1.F / 255);
    case Kind::mark_zeros:
      return at::cat({in[0], in[0].detach().clone().eq_(0)}, 1);
    case Kind::convolution:
      return at::conv2d(in[0].contiguous(at::MemoryFormat::ChannelsLast), weight(), bias(),
                        window.stride, window.padding(), 1, window.groups);
    case Kind::linear:
      return at::linear(in[0], weight(), bias());
    case Kind::scale:
      return in[0] * layer.factor;
    case Kind::relu:
      return in[0].relu();
    case Kind::hard_sigmoid:
      return at::hardsigmoid(in[0]);
    case Kind::hard_swish:
      return at::hardswish(in[0]);
    case Kind::add:
      return in[0] + in[1];
    case Kind::multiply:
      return in[0] * in[1];
    case Kind::mean_pool:
      return in[0].mean({2, 3}, /*keepdim=*/true);
    case Kind::flatten:
      return in[0].flatten(1);
    case Kind::concatenate:
      return at::cat(in, 1);
  }
  abort_on_invariant("every kind of layer is trained", __FILE__, __LINE__);
}

}  // namespace

Prediction forward(const Network& network, const Tensors& weights, const Tensors& batch) {
  std::vector<at::Tensor> results;
  for (const Layer& layer : network.layers()) {
    std::vector<at::Tensor> inputs;
    inputs.reserve(layer.inputs.size());
    for (const Node input : layer.inputs) inputs.push_back(results[input]);
    results.push_back(apply(layer, inputs, weights, batch));
  }
  return {
      results[network.candidates()].view({-1, network.candidate_count(), network.action_size()}),
      network.scores() >= 0 ? results[network.scores()] : at::Tensor()};
}

at::Tensor imitation_loss(const Network& network, const TrainingOptions& options,
                          const Prediction& prediction, const Tensors& batch) {
  if (!prediction.scores.defined()) {
    return (prediction.candidates.squeeze(1) - batch.at("action")).square().mean();
  }
  // Scores learn how likely each candidate is to be among the best. That alone would favour one
  // that is often best and sometimes fatal, so they also pay the regret they expect.
  constexpr double greatest_regret = 4;
  const at::Tensor& costs = batch.at("costs");
  const at::Tensor regret = (costs - costs.amin(1, /*keepdim=*/true)).clamp_max(greatest_regret);
  const at::Tensor log_choice = prediction.scores.log_softmax(1);
  const at::Tensor scoring = options.regret_weight * log_choice.exp() * regret -
                             (regret / -options.temperature).softmax(1) * log_choice;

  // A candidate's action matters as far as it might be chosen.
  constexpr double breadth = 4;
  const at::Tensor relevance = (regret / (-breadth * options.temperature)).softmax(1);
  const at::Tensor miss = prediction.candidates - batch.at("candidates");
  const double weight = options.candidate_weight /
                        (network.reach() * network.reach() * double(network.action_size()));
  return (scoring.sum() + (miss * miss * (weight * relevance).unsqueeze(2)).sum()) / costs.size(0);
}

}  // namespace eyas
