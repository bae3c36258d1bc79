#include "eyas/train/trainer.h"

#include <cmath>
#include <numeric>

#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <ATen/core/grad_mode.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/zeros.h>
#include <torch/csrc/autograd/autograd.h>

#include "eyas/train/tensors.h"

namespace eyas {
namespace {

/// Shares the memory of `array`.
at::Tensor view_of(const Array& array) {
  return at::from_blob(const_cast<std::byte*>(array.bytes()), array.shape(),
                       array.dtype() == Dtype::uint8 ? at::kByte : at::kFloat);
}

Tensors to_device(const Arrays& arrays, at::Device device) {
  Tensors tensors;
  for (const auto& [name, array] : arrays) tensors[name] = view_of(array).to(device);
  return tensors;
}

Array to_array(const at::Tensor& tensor) {
  return Array::copy_of({Dtype::float32, tensor.sizes().vec()},
                        tensor.cpu().contiguous().data_ptr());
}

/// A weight and AdamW's memory of it.
struct Slot {
  std::string name;
  at::Tensor weight, mean, mean_square;
};

}  // namespace

struct Trainer::Model {
  Network network;
  TrainingOptions options;
  ForEach for_each;
  at::Device device{options.device};
  std::vector<Slot> slots;
  at::Tensor steps;

  /// Leaves of their own for each caller, so that threads share no autograd state.
  Tensors leaves(bool with_gradients) const {
    at::init_num_threads();
    Tensors weights;
    for (const Slot& slot : slots) {
      weights[slot.name] = slot.weight.detach().requires_grad_(with_gradients);
    }
    return weights;
  }

  at::Tensor loss(const Tensors& weights, const Arrays& arrays) const {
    const Tensors batch = to_device(arrays, device);
    return imitation_loss(network, options, forward(network, weights, batch), batch);
  }

  void update(const Slot& slot, const at::Tensor& gradient, double learning_rate) const {
    at::init_num_threads();
    const double decay = slot.weight.dim() > 1 ? options.weight_decay : 0;
    at::_fused_adamw_({slot.weight}, {gradient.contiguous()}, {slot.mean}, {slot.mean_square}, {},
                      {steps}, learning_rate, /*beta1=*/0.9, /*beta2=*/0.99, decay, /*eps=*/1e-8,
                      /*amsgrad=*/false, /*maximize=*/false);
  }
};

Trainer::Trainer(const Network& network, const TrainingOptions& options, const Arrays& state,
                 ForEach for_each)
    : model_(std::make_unique<Model>(network, options, std::move(for_each))) {
  require_device(options);
  at::set_num_threads(1);
  const auto restore = [&](const std::string& name, const ArraySpec& spec) {
    const auto found = state.find(name);
    if (found == state.end()) return at::zeros(spec.shape).to(model_->device);
    if (!(found->second.spec() == spec)) {
      throw InputError("the stored '" + name + "' is " + found->second.spec().to_string() +
                       ", but the network needs " + spec.to_string());
    }
    return view_of(found->second).clone().to(model_->device);
  };
  for (const auto& [name, spec] : network.weight_specs()) {
    if (!state.contains(name)) throw InputError("the stored weights lack '" + name + "'");
    model_->slots.push_back({name, restore(name, spec), restore("adam.mean." + name, spec),
                             restore("adam.mean_square." + name, spec)});
  }
  model_->steps = restore("adam.steps", {Dtype::float32, {}});
}

Trainer::~Trainer() = default;

void Trainer::require_device(const TrainingOptions& options) {
  if (options.device == "cpu" || at::detail::getCUDAHooks().hasCUDA()) return;
  throw InputError(
      "training.device is cuda, but there is no GPU, or LibTorch was built without CUDA");
}

double Trainer::step(int parts, const MakePart& make_part, double learning_rate) {
  const Model& model = *model_;
  std::vector<double> losses(parts);
  std::vector<std::vector<at::Tensor>> gradients(parts);
  model.for_each(parts, [&](int64_t part) {
    const Tensors weights = model.leaves(true);
    const Arrays batch = make_part(int(part));
    const at::Tensor loss = model.loss(weights, batch) / parts;
    const int64_t terms = model.options.loss == "sse" ? parts * batch.at("action").size() : 1;
    std::vector<at::Tensor> inputs;
    for (const auto& [name, weight] : weights) inputs.push_back(weight);
    gradients[part] = torch::autograd::grad({loss * terms}, inputs);
    losses[part] = loss.item<double>();
  });
  const double loss = std::accumulate(losses.begin(), losses.end(), 0.0);
  if (!std::isfinite(loss)) {
    throw std::runtime_error(
        "the loss is not finite: the data holds NaN or infinity, or the learning rate is too high");
  }

  model.steps.add_(1);
  model.for_each(std::ssize(model.slots), [&](int64_t slot) {
    for (int part = 1; part < parts; ++part) gradients[0][slot].add_(gradients[part][slot]);
    model.update(model.slots[slot], gradients[0][slot], learning_rate);
  });
  return loss;
}

double Trainer::loss(const Arrays& batch) const {
  return model_->loss(model_->leaves(false), batch).item<double>();
}

Arrays Trainer::outputs(const Arrays& batch) const {
  const Prediction prediction =
      forward(model_->network, model_->leaves(false), to_device(batch, model_->device));
  Arrays outputs{{"candidates", to_array(prediction.candidates)}};
  if (prediction.scores.defined()) outputs["scores"] = to_array(prediction.scores);
  return outputs;
}

Arrays Trainer::weights() const {
  Arrays weights;
  for (const Slot& slot : model_->slots) weights[slot.name] = to_array(slot.weight);
  return weights;
}

Arrays Trainer::state() const {
  Arrays state = weights();
  for (const Slot& slot : model_->slots) {
    state["adam.mean." + slot.name] = to_array(slot.mean);
    state["adam.mean_square." + slot.name] = to_array(slot.mean_square);
  }
  state["adam.steps"] = to_array(model_->steps);
  return state;
}

}  // namespace eyas
