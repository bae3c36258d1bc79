#include "eyas/learn/training.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace eyas {

void TrainingOptions::describe(Options& options) {
  options.add_choice("device", device, "Where gradient steps are taken", {"cpu", "cuda"});
  options.add("batch_size", batch_size, "Samples in a gradient step", {1, 65536});
  options.add("epochs", epochs, "Passes over all data so far, in each round", {0.001, 1000});
  options.add("final_epochs", final_epochs, "Passes in the last round", {0.001, 1000});
  options.add_choice("schedule", schedule, "One cosine decay for each round, one for all, or none",
                     {"restarts", "cosine", "constant"});
  options.add("learning_rate", learning_rate, "At its peak", {1e-7, 1});
  options.add("weight_decay", weight_decay, "Decoupled, as in AdamW", {0, 1});
  options.add_choice("loss", loss, "Mean or sum of squared errors, or mean absolute error",
                     {"mse", "sse", "mae"});
  options.add("temperature", temperature, "Softens the expert's costs into target scores",
              {0.001, 100});
  options.add("regret_weight", regret_weight, "Of the expected cost of the scores' choice",
              {0, 100});
  options.add("candidate_weight", candidate_weight, "Of the error in the actions", {0, 100});
}

double TrainingOptions::rate_at(double round_done, double all_done) const {
  constexpr double warm_up = 0.03;
  const double done = schedule == "restarts" ? round_done : all_done;
  const double decay = schedule == "constant" ? 1 : (1 + std::cos(std::numbers::pi * done)) / 2;
  return learning_rate * std::clamp(done / warm_up, 0.01, 1.0) * decay;
}

}  // namespace eyas
