#pragma once

#include "eyas/identify/model.h"

namespace eyas {

/// A fold of the training flights, with physics that was fitted to its kept part only.
struct FittedFold {
  Fold flights;
  Physics physics;
};

struct Horizons {
  Index fitted_steps;  ///< Models are chosen by their errors up to here.
  Index scored_steps;  ///< Intervals are calibrated up to here.
};

/// Adds to `physics` a residual learnt from `training`. Rollouts on the held-out part of each fold
/// choose how much to smooth the residual and how far to trust it, and set the intervals' widths.
Model learn_residual(const StateSpace& space, const Physics& physics, const Windows& training,
                     const std::vector<FittedFold>& folds, const Horizons& horizons,
                     const ResidualOptions& options);

}  // namespace eyas
