#include <algorithm>

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/hardsigmoid.h>
#include <ATen/ops/hardswish.h>
#include <ATen/ops/linear.h>

#include "eyas/train/convolution.h"

namespace eyas {
namespace {

using Kind = Layer::Kind;

/// As one run of memory. Otherwise a gradient that comes back in another layout is not vectorised.
at::Tensor rectify(const at::Tensor& values) {
  if (values.dim() != 4 || values.is_contiguous() || has_samples_last(values)) return values.relu();
  const at::Tensor pixels = values.permute({0, 2, 3, 1});
  return pixels.flatten().relu().view(pixels.sizes()).permute({0, 3, 1, 2});
}

/// Along the channels or features, in the layout of the first.
at::Tensor concatenate(const at::Tensor& first, const at::Tensor& second) {
  if (!has_samples_last(first)) return at::cat({first, second}, 1);
  return at::cat({first.movedim(0, -1), second.movedim(0, -1).contiguous()}).movedim(-1, 0);
}

at::Tensor take_input(const Network& network, const Layer& layer, at::Tensor values) {
  if (values.dim() == 4 && prefers_samples_last(network))
    values = values.movedim(0, -1).contiguous().movedim(-1, 0);
  return layer.dtype == Dtype::uint8 ? values.to(at::kFloat).mul_(1.F / 255) : values;
}

/// A ReLU that alone reads a linear layer needs no memory of its own.
bool may_overwrite_input(const Network& network, const Layer& layer) {
  if (layer.kind != Kind::relu || network.layers()[layer.inputs[0]].kind != Kind::linear)
    return false;
  return std::ranges::count_if(network.layers(), [&](const Layer& reader) {
           return std::ranges::count(reader.inputs, layer.inputs[0]) > 0;
         }) == 1;
}

at::Tensor apply(const Network& network, const Layer& layer, const std::vector<at::Tensor>& in,
                 const Tensors& weights, const Tensors& batch) {
  const auto weight = [&] { return weights.at(layer.name + ".weight"); };
  const auto bias = [&] { return weights.at(layer.name + ".bias"); };

  switch (layer.kind) {
    case Kind::input:
      return take_input(network, layer, batch.at(layer.name));
    case Kind::mark_zeros:
      return concatenate(in[0], in[0].detach().clone().eq_(0));
    case Kind::convolution:
      return convolve(in[0], weight(), bias(), layer.convolution);
    case Kind::linear:
      return at::linear(in[0], weight(), bias());
    case Kind::scale:
      return layer.factor == 1 ? in[0] : in[0] * layer.factor;
    case Kind::relu:
      return rectify(in[0]);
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
      return concatenate(in[0], in[1]);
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
    results.push_back(may_overwrite_input(network, layer)
                          ? inputs[0].relu_()
                          : apply(network, layer, inputs, weights, batch));
  }
  return {
      results[network.candidates()].view({-1, network.candidate_count(), network.action_size()}),
      network.scores() >= 0 ? results[network.scores()] : at::Tensor(),
      results[network.features()]};
}

}  // namespace eyas
