#pragma once

#include <map>
#include <string>

#include <ATen/core/Tensor.h>

#include "eyas/learn/network.h"
#include "eyas/learn/training.h"

// What the files of this folder share. Nothing outside it includes this header.

namespace eyas {

using Tensors = std::map<std::string, at::Tensor>;

/// These share the memory of arrays that stay on the CPU.
at::Tensor to_tensor(const Array& array);
Tensors to_tensors(const Arrays& arrays, at::Device device);

Array to_array(const at::Tensor& tensor);
Arrays to_arrays(const Tensors& tensors);

struct Prediction {
  at::Tensor candidates;  ///< [N, K, A]
  at::Tensor scores;      ///< [N, K], and undefined if K is 1.
  at::Tensor features;    ///< [N, F], which the head reads.
};

Prediction forward(const Network& network, const Tensors& weights, const Tensors& batch);

/// The mean over the samples.
at::Tensor imitation_loss(const Network& network, const TrainingOptions& options,
                          const Prediction& prediction, const Tensors& batch);

}  // namespace eyas
