#include <algorithm>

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

/// The windows of planar images in memory, a row for each. LibTorch's own copy spends most of its
/// time between such short runs.
at::Tensor copy_windows(const at::Tensor& windows) {
  const int64_t images = windows.size(0), channels = windows.size(1), rows = windows.size(2);
  const int64_t side = windows.size(3), columns = windows.size(4);
  const int64_t size = channels * side * side;
  at::Tensor patches = windows.new_empty({images, rows, columns, channels, side, side});
  const float* from = windows.const_data_ptr<float>();
  float* const out = patches.data_ptr<float>();
  for (int64_t plane = 0; plane < images * channels; ++plane) {
    for (int64_t y = 0; y < rows * side; ++y, from += columns * side) {
      float* const line = out + (plane / channels * rows + y / side) * columns * size +
                          (plane % channels * side + y % side) * side;
      for (int64_t x = 0; x < side; ++x) {
        for (int64_t column = 0; column < columns; ++column)
          line[column * size + x] = from[column * side + x];
      }
    }
  }
  return patches;
}

/// As one run of memory. Otherwise a gradient that comes back in another layout is not vectorised.
at::Tensor rectify(const at::Tensor& values) {
  if (values.dim() != 4 || values.is_contiguous()) return values.relu();
  const at::Tensor pixels = values.permute({0, 2, 3, 1});
  return pixels.flatten().relu().view(pixels.sizes()).permute({0, 3, 1, 2});
}

/// Where windows do not overlap, one matrix product is much faster than a convolution's kernels.
at::Tensor convolve(const at::Tensor& image, const at::Tensor& weight, const at::Tensor& bias,
                    const Convolution& window) {
  if (window.kernel != window.stride || window.groups > 1) {
    return at::conv2d(image.contiguous(at::MemoryFormat::ChannelsLast), weight, bias, window.stride,
                      window.padding(), 1, window.groups);
  }
  const int64_t side = window.kernel;
  const int64_t rows = image.size(2) / side;
  const int64_t columns = image.size(3) / side;
  const bool whole = rows * side == image.size(2) && columns * side == image.size(3);
  const at::Tensor cropped =
      whole ? image : image.narrow(2, 0, rows * side).narrow(3, 0, columns * side);
  const at::Tensor windows = cropped.reshape({-1, image.size(1), rows, side, columns, side});

  // Each window is copied in the order in which it lies in memory.
  const bool planar = image.is_contiguous();
  const bool constant = planar && image.is_cpu() && !image.requires_grad();
  const at::Tensor patches = constant ? copy_windows(windows)
                             : planar ? windows.permute({0, 2, 4, 1, 3, 5})
                                      : windows.permute({0, 2, 4, 3, 5, 1});
  const at::Tensor filters = planar ? weight : weight.permute({0, 2, 3, 1});
  return at::linear(patches.flatten(3).flatten(0, 2), filters.flatten(1), bias)
      .view({-1, rows, columns, weight.size(0)})
      .permute({0, 3, 1, 2});
}

/// A ReLU that alone reads a linear layer needs no memory of its own.
bool may_overwrite_input(const Network& network, const Layer& layer) {
  if (layer.kind != Kind::relu || network.layers()[layer.inputs[0]].kind != Kind::linear)
    return false;
  return std::ranges::count_if(network.layers(), [&](const Layer& reader) {
           return std::ranges::count(reader.inputs, layer.inputs[0]) > 0;
         }) == 1;
}

at::Tensor apply(const Layer& layer, const std::vector<at::Tensor>& in, const Tensors& weights,
                 const Tensors& batch) {
  const auto weight = [&] { return weights.at(layer.name + ".weight"); };
  const auto bias = [&] { return weights.at(layer.name + ".bias"); };

  switch (layer.kind) {
    case Kind::input:
      if (layer.dtype != Dtype::uint8) return batch.at(layer.name);
      return batch.at(layer.name).to(at::kFloat).mul_(1.F / 255);
    case Kind::mark_zeros:
      return at::cat({in[0], in[0].detach().clone().eq_(0)}, 1);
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
    results.push_back(may_overwrite_input(network, layer) ? inputs[0].relu_()
                                                          : apply(layer, inputs, weights, batch));
  }
  return {
      results[network.candidates()].view({-1, network.candidate_count(), network.action_size()}),
      network.scores() >= 0 ? results[network.scores()] : at::Tensor(),
      results[network.features()]};
}

}  // namespace eyas
