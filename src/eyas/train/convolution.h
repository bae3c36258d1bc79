#pragma once

#include "eyas/train/tensors.h"

// Images are [N, C, H, W], in whichever order in memory is fastest. That is mostly channels last.
// But where no windows overlap it is samples last, in which every copy moves long runs.

namespace eyas {

/// Whether `network` is fastest with its images laid out samples last.
bool prefers_samples_last(const Network& network);

bool has_samples_last(const at::Tensor& tensor);

at::Tensor convolve(const at::Tensor& image, const at::Tensor& weight, const at::Tensor& bias,
                    const Convolution& window);

}  // namespace eyas
