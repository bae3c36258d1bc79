#pragma once

#include <ctime>
#include <vector>

#include "eyas/core/array.h"
#include "eyas/io/files.h"

namespace eyas {

/// How learning went.
struct History {
  /// Every so many steps: samples trained on so far, and mean training and validation loss.
  std::vector<double> samples_seen, training_loss, validation_loss;

  /// Without an expert, every so often: steps played so far, and the mean return in training.
  std::vector<double> steps_played, training_return;

  /// After each round: the samples gathered so far, success on validation episodes, and the
  /// processor's time so far.
  std::vector<double> labels, success_rate, cpu_s;
};

/// All that is needed to carry on learning exactly as if it had not stopped.
struct Checkpoint {
  int64_t round = 0;
  int64_t step = 0;  ///< Within the round. It fixes the schedule and the sampler's position.
  Arrays state;      ///< The trainer's.
  History history;
  bool pretrained = false;  ///< Whether the weights that it began with had been trained.
  double cpu_s = 0;         ///< Spent on learning so far.

  /// Adds to `cpu_s` what the process has spent since the last call, or since this was made.
  void count_cpu();

  /// Notes the end of a round, and moves to the start of the next.
  void finish_round(int64_t samples, double success_rate);

  /// Throws InputError.
  static Checkpoint read(const fs::path& path);
  void write(const fs::path& path) const;

  std::clock_t counted_to = std::clock();
};

}  // namespace eyas
