#pragma once

#include <vector>

#include "eyas/core/array.h"
#include "eyas/io/files.h"

namespace eyas {

/// How learning went.
struct History {
  /// Every so many steps: samples trained on so far, and mean training and validation loss.
  std::vector<double> samples_seen, training_loss, validation_loss;

  /// After each round: the expert's labels so far, and success on validation episodes.
  std::vector<double> labels, success_rate;
};

/// All that is needed to carry on learning exactly as if it had not stopped.
struct Checkpoint {
  int64_t round = 0;
  int64_t step = 0;  ///< Within the round. It fixes the schedule and the sampler's position.
  Arrays state;      ///< The trainer's.
  History history;

  /// Throws InputError.
  static Checkpoint read(const fs::path& path);
  void write(const fs::path& path) const;
};

}  // namespace eyas
