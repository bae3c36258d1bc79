#include "eyas/train/weights.h"

#include <cmath>
#include <numeric>

#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/zeros.h>
#include <torch/csrc/autograd/autograd.h>

#include "eyas/learn/batches.h"

namespace eyas {

namespace {

constexpr const char* mean_prefix = "adam.mean.";
constexpr const char* mean_square_prefix = "adam.mean_square.";
constexpr const char* steps_name = "adam.steps";

at::Tensor flatten(std::vector<at::Tensor> pieces) {
  for (at::Tensor& piece : pieces) piece = piece.flatten();
  return at::cat(pieces);
}

}  // namespace

Weights::Weights(const ArraySpecs& specs, const Arrays& state, const Adam& adam, at::Device device)
    : adam_(adam) {
  at::set_num_threads(1);
  for (const bool matrices : {true, false}) {
    for (const auto& [name, spec] : specs) {
      if ((spec.shape.size() > 1) != matrices) continue;
      layout_.emplace_back(name, spec.shape);
      if (matrices) matrix_size_ += element_count(spec.shape);
    }
  }
  const auto load = [&](const std::string& prefix) {
    std::vector<at::Tensor> pieces;
    for (const auto& [name, shape] : layout_) {
      const bool fresh = !prefix.empty() && !state.contains(prefix + name);
      pieces.push_back(fresh ? at::zeros(shape)
                             : to_tensor(stored(state, prefix + name, {Dtype::float32, shape})));
    }
    return flatten(pieces).to(device);
  };
  weights_ = load("");
  means_ = load(mean_prefix);
  mean_squares_ = load(mean_square_prefix);
  steps_ = at::zeros({}).to(device);
  if (state.contains(steps_name)) steps_.copy_(to_tensor(stored(state, steps_name, {})));
  values_ = unflatten(weights_);
}

Tensors Weights::unflatten(const at::Tensor& flat) const {
  Tensors tensors;
  for (int64_t first = 0; const auto& [name, shape] : layout_) {
    tensors[name] = flat.narrow(0, first, element_count(shape)).view(shape);
    first += element_count(shape);
  }
  return tensors;
}

double Weights::descend(int parts, const Trainer::ForEach& for_each, const Loss& loss,
                        double learning_rate) {
  // Waking other threads would cost a small batch more than it gains.
  const auto share_out = [&](int64_t count, const std::function<void(int64_t)>& body) {
    if (parts > 1) return for_each(count, body);
    for (int64_t i = 0; i < count; ++i) body(i);
  };
  std::vector<double> losses(parts);
  std::vector<at::Tensor> gradients(parts);
  share_out(parts, [&](int64_t part) {
    at::init_num_threads();
    // Leaves of their own for each part, so that threads share no autograd state.
    Tensors leaves;
    std::vector<at::Tensor> inputs;
    inputs.reserve(layout_.size());
    for (const auto& [name, shape] : layout_) {
      inputs.push_back(leaves[name] = values_.at(name).variable_data().requires_grad_());
    }
    at::Tensor share = loss(leaves, int(part));
    if (parts > 1) share = share / parts;
    gradients[part] = flatten(torch::autograd::grad({share}, inputs));
    losses[part] = share.item<double>();
  });
  const double mean = std::accumulate(losses.begin(), losses.end(), 0.0);
  if (!std::isfinite(mean)) {
    throw std::runtime_error(
        "the loss is not finite: the data holds NaN or infinity, or the learning rate is too high");
  }

  const at::Tensor& gradient = gradients[0];
  for (int part = 1; part < parts; ++part) gradient.add_(gradients[part]);
  if (adam_.max_gradient_norm > 0) {
    const auto norm = gradient.norm().item<double>();
    if (norm > adam_.max_gradient_norm) gradient.mul_(adam_.max_gradient_norm / norm);
  }
  steps_.add_(1);
  const auto update = [&](int64_t first, int64_t last, double decay) {
    const auto piece = [&](const at::Tensor& flat) { return flat.slice(0, first, last); };
    at::_fused_adamw_({piece(weights_)}, {piece(gradient)}, {piece(means_)}, {piece(mean_squares_)},
                      {}, {steps_}, learning_rate, /*beta1=*/0.9, adam_.square_decay, decay,
                      /*eps=*/1e-8, /*amsgrad=*/false, /*maximize=*/false);
  };
  const int64_t decayed = adam_.weight_decay > 0 ? matrix_size_ : weights_.numel();
  share_out(parts, [&](int64_t part) {
    at::init_num_threads();
    update(decayed * part / parts, decayed * (part + 1) / parts, adam_.weight_decay);
  });
  if (decayed < weights_.numel()) update(decayed, weights_.numel(), 0);
  return mean;
}

void Weights::approach(const Weights& other, double share) {
  weights_.lerp_(other.weights_, share);
}

Arrays Weights::state() const {
  Arrays state = to_arrays(values_);
  state.merge(with_prefix(mean_prefix, to_arrays(unflatten(means_))));
  state.merge(with_prefix(mean_square_prefix, to_arrays(unflatten(mean_squares_))));
  state[steps_name] = to_array(steps_);
  return state;
}

}  // namespace eyas
