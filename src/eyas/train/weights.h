#pragma once

#include <functional>

#include "eyas/train/tensors.h"
#include "eyas/train/trainer.h"

namespace eyas {

struct Adam {
  double square_decay = 0.999;   ///< Its second beta.
  double weight_decay = 0;       ///< Decoupled, and not of biases.
  double max_gradient_norm = 0;  ///< 0 leaves gradients as they are.
};

/// Weights on a device, and what Adam remembers of them.
class Weights {
 public:
  /// The loss of one part of a batch.
  using Loss = std::function<at::Tensor(const Tensors& weights, int part)>;

  /// `state` holds each weight under its name, and may hold what else `state()` returns.
  Weights(const ArraySpecs& specs, const Arrays& state, const Adam& adam, at::Device device);

  /// For use without gradients.
  const Tensors& values() const { return values_; }

  /// One step down the mean of the parts' losses, which it returns. Throws if that is not finite,
  /// and leaves the weights as they were.
  double descend(int parts, const Trainer::ForEach& for_each, const Loss& loss,
                 double learning_rate);

  /// Moves `share` of the way to `other`, which has the same specs.
  void approach(const Weights& other, double share);

  Arrays state() const;

 private:
  /// Views of `flat`, by name.
  Tensors unflatten(const at::Tensor& flat) const;

  Adam adam_;
  std::vector<std::pair<std::string, Shape>> layout_;  ///< Matrices, and then biases.
  int64_t matrix_size_ = 0;
  // Flat, since a step on a small network costs by the call and not by the number.
  at::Tensor weights_, means_, mean_squares_;
  at::Tensor steps_;
  Tensors values_;
};

}  // namespace eyas
