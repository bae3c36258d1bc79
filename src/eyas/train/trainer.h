#pragma once

#include <functional>
#include <memory>

#include "eyas/learn/network.h"
#include "eyas/learn/training.h"

namespace eyas {

/// Takes gradient steps on a network. This header hides LibTorch.
class Trainer {
 public:
  /// Makes one part of a batch: arrays with the network's `sample_specs`.
  using MakePart = std::function<Arrays(int part)>;

  /// Calls a function for each index below a count, perhaps on several threads.
  using ForEach = std::function<void(int64_t, const std::function<void(int64_t)>&)>;

  /// Throws InputError if the options ask for a device that is not there.
  static void require_device(const TrainingOptions& options);

  /// `state` holds each weight under its name, and may hold what else `state()` returns.
  Trainer(const Network& network, const TrainingOptions& options, const Arrays& state,
          ForEach for_each);
  ~Trainer();
  Trainer(const Trainer&) = delete;
  Trainer& operator=(const Trainer&) = delete;

  /// One step on a batch whose parts are worked on side by side, which on networks this small is
  /// much faster than sharing out each layer. Returns the loss. Throws if it is not finite.
  double step(int parts, const MakePart& make_part, double learning_rate);

  double loss(const Arrays& batch) const;

  /// `candidates`, and `scores` if there are several.
  Arrays outputs(const Arrays& batch) const;

  Arrays weights() const;

  /// The weights and the optimiser's memory.
  Arrays state() const;

 private:
  struct Model;
  std::unique_ptr<Model> model_;
};

}  // namespace eyas
