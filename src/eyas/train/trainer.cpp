#include "eyas/train/trainer.h"

#include <ATen/TensorOperators.h>
#include <ATen/detail/CUDAHooksInterface.h>

#include "eyas/train/weights.h"

namespace eyas {

struct Trainer::Model {
  Network network;
  TrainingOptions options;
  ForEach for_each;
  Weights weights;

  at::Tensor loss(const Tensors& values, const Arrays& arrays) const {
    const Tensors batch = to_tensors(arrays, options.device);
    return imitation_loss(network, options, forward(network, values, batch), batch);
  }
};

Trainer::Trainer(const Network& network, const TrainingOptions& options, const Arrays& state,
                 ForEach for_each) {
  require_device(options);
  const Adam adam{.square_decay = 0.99, .weight_decay = options.weight_decay};
  model_ = std::make_unique<Model>(network, options, std::move(for_each),
                                   Weights(network.weight_specs(), state, adam, options.device));
}

Trainer::~Trainer() = default;

void Trainer::require_device(const TrainingOptions& options) {
  if (options.device == "cpu" || at::detail::getCUDAHooks().hasCUDA()) return;
  throw InputError(
      "training.device is cuda, but there is no GPU, or LibTorch was built without CUDA");
}

double Trainer::step(int parts, const MakePart& make_part, double learning_rate) {
  // Tensors only view these, which must last until the gradients are known.
  std::vector<Arrays> batches(parts);
  const auto terms = [&](int part) {
    return model_->options.loss == "sse" ? parts * batches[part].at("action").size() : 1;
  };
  const auto loss = [&](const Tensors& weights, int part) {
    batches[part] = make_part(part);
    return model_->loss(weights, batches[part]) * terms(part);
  };
  const double sum = model_->weights.descend(parts, model_->for_each, loss, learning_rate);
  return sum / double(terms(0));
}

double Trainer::loss(const Arrays& batch) const {
  return model_->loss(model_->weights.values(), batch).item<double>();
}

Arrays Trainer::outputs(const Arrays& batch) const {
  const Prediction prediction =
      forward(model_->network, model_->weights.values(), to_tensors(batch, model_->options.device));
  Arrays outputs{{"candidates", to_array(prediction.candidates)}};
  if (prediction.scores.defined()) outputs["scores"] = to_array(prediction.scores);
  return outputs;
}

Arrays Trainer::weights() const { return to_arrays(model_->weights.values()); }

Arrays Trainer::state() const { return model_->weights.state(); }

}  // namespace eyas
