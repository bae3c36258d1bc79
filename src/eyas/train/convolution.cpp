#include "eyas/train/convolution.h"

#include <algorithm>

#include <ATen/ops/conv2d.h>
#include <ATen/ops/linear.h>

namespace eyas {
namespace {

/// Where windows do not overlap, one matrix product is much faster than a convolution's kernels.
bool tiles(const Convolution& window) {
  return window.kernel == window.stride && window.groups == 1;
}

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

/// `image` is a whole number of windows. It is viewed with samples last throughout, or else its
/// gradient would be put together in another layout.
at::Tensor multiply_samples_last(const at::Tensor& image, const at::Tensor& weight,
                                 const at::Tensor& bias) {
  const int64_t side = weight.size(2), rows = image.size(2) / side, columns = image.size(3) / side;
  const at::Tensor filters = weight.flatten(1);
  const at::Tensor patches = image.movedim(0, -1)
                                 .view({image.size(1), rows, side, columns, side, -1})
                                 .permute({0, 2, 4, 1, 3, 5})
                                 .reshape({filters.size(1), -1});
  return bias.unsqueeze(1)
      .addmm(filters, patches)
      .view({weight.size(0), rows, columns, -1})
      .movedim(-1, 0);
}

/// The same. Each window is copied in the order in which it lies in memory.
at::Tensor multiply_samples_first(const at::Tensor& image, const at::Tensor& weight,
                                  const at::Tensor& bias) {
  const int64_t side = weight.size(2), rows = image.size(2) / side, columns = image.size(3) / side;
  const at::Tensor windows = image.view({-1, image.size(1), rows, side, columns, side});
  const bool planar = image.is_contiguous();
  const bool constant = planar && windows.is_cpu() && !windows.requires_grad();
  const at::Tensor patches = constant ? copy_windows(windows)
                             : planar ? windows.permute({0, 2, 4, 1, 3, 5})
                                      : windows.permute({0, 2, 4, 3, 5, 1});
  const at::Tensor filters = planar ? weight : weight.permute({0, 2, 3, 1});
  return at::linear(patches.flatten(3).flatten(0, 2), filters.flatten(1), bias)
      .view({-1, rows, columns, weight.size(0)})
      .permute({0, 3, 1, 2});
}

}  // namespace

bool prefers_samples_last(const Network& network) {
  return std::ranges::all_of(network.layers(),
                             [](const Layer& layer) { return tiles(layer.convolution); });
}

bool has_samples_last(const at::Tensor& tensor) {
  return tensor.stride(0) == 1 && !tensor.is_contiguous();
}

at::Tensor convolve(const at::Tensor& image, const at::Tensor& weight, const at::Tensor& bias,
                    const Convolution& window) {
  if (!tiles(window)) {
    return at::conv2d(image.contiguous(at::MemoryFormat::ChannelsLast), weight, bias, window.stride,
                      window.padding(), 1, window.groups);
  }
  at::Tensor whole = image;
  for (const int axis : {2, 3}) {
    const int64_t spare = image.size(axis) % window.kernel;
    if (spare > 0) whole = whole.narrow(axis, 0, image.size(axis) - spare);
  }
  return has_samples_last(image) ? multiply_samples_last(whole, weight, bias)
                                 : multiply_samples_first(whole, weight, bias);
}

}  // namespace eyas
