#pragma once

#include <string>

#include "eyas/core/options.h"

namespace eyas {

struct TrainingOptions {
  std::string device = "cpu";
  int batch_size = 256;
  double epochs = 1.25;
  double final_epochs = 3.5;
  std::string schedule = "restarts";
  double learning_rate = 7e-3;
  double weight_decay = 0.05;
  std::string loss = "mse";
  double temperature = 0.1;
  double regret_weight = 1;
  double candidate_weight = 1;

  void describe(Options& options);

  /// The learning rate when `round_done` of this round's steps and `all_done` of all are taken.
  double rate_at(double round_done, double all_done) const;
};

}  // namespace eyas
