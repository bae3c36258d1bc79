#pragma once

#include <algorithm>
#include <vector>

#include "eyas/identify/matrix.h"

namespace eyas {

/// A stretch of one log that has no gap, evenly sampled, in SI units and Eyas' frames.
struct Flight {
  int log = 0;         ///< Its file's place in the spec's list.
  double start_s = 0;  ///< Since that log began.
  double sample_s = 0;
  Index samples_per_step = 1;
  MatrixXd states;  ///< A column for each sample.
  MatrixXd inputs;  ///< A column for each sample, held until the next.

  Index steps() const { return (states.cols() - 1) / samples_per_step; }
  Index sample(Index step) const { return step * samples_per_step; }

  /// The columns of `samples` that belong to its step number `step`.
  MatrixView during(Index step, const MatrixXd& samples) const {
    return samples.middleCols(sample(step), samples_per_step);
  }
};

/// Some consecutive steps of a flight, which must outlive it.
struct Window {
  const Flight* flight = nullptr;
  Index first = 0;
  Index steps = 0;

  /// The recorded state after `step` steps.
  VectorView state(Index step) const { return flight->states.col(flight->sample(first + step)); }
};
using Windows = std::vector<Window>;

/// One window for each flight, all of it.
Windows whole(const std::vector<Flight>& flights);

Index step_count(const Windows& windows);

/// A window of up to `steps` steps from every `stride`-th step of each of `stretches`.
Windows slide(const Windows& stretches, Index steps, Index stride);

/// At most `limit` of `items`, evenly spread.
template <class Item>
std::vector<Item> thinned(const std::vector<Item>& items, size_t limit) {
  std::vector<Item> kept(std::min(limit, items.size()));
  for (size_t i = 0; i < kept.size(); ++i) kept[i] = items[i * items.size() / kept.size()];
  return kept;
}

struct Fold {
  Windows kept;
  Windows held_out;
};

/// Up to `count` ways to hold out a part of `stretches`, none with an empty side: whole logs if
/// there are enough, and otherwise spans of time.
std::vector<Fold> make_folds(const Windows& stretches, int count);

}  // namespace eyas
