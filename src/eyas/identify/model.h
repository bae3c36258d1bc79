#pragma once

#include <optional>

#include "eyas/identify/residual.h"

namespace eyas {

/// An open-loop prediction of a window. Each matrix has a column for the end of each step.
struct Forecast {
  Window window;
  MatrixXd states;
  MatrixXd errors;   ///< From the predicted states to the recorded ones.
  VectorXd novelty;  ///< The root of the residual's mean novelty over the steps so far.
};
using Forecasts = std::vector<Forecast>;

/// Physics, to each of whose steps a learnt residual may be added.
struct Model {
  StateSpace space;
  Physics physics;
  std::optional<Residual> residual;
  double trust = 1;  ///< The share of the residual that is added.

  /// Half the width of the 95% interval at unit novelty: a row for each degree of freedom and a
  /// column for each step ahead. Empty if the model has no intervals.
  MatrixXd intervals;

  /// Rolls out each window from its first state, with its recorded inputs.
  Forecasts forecast(const Windows& windows) const;

  VectorXd half_widths(const Forecast& forecast, Index step) const {
    return intervals.col(step) * forecast.novelty[step];
  }
};

/// The root mean square length of the error in `group` at the end of `step`, over the forecasts
/// that reach it. NaN if none does.
double rms_error(const Forecasts& forecasts, const StateSpace::Group& group, Index step);

/// The share of the recorded values of `group` that are inside the model's intervals, likewise.
double coverage(const Model& model, const Forecasts& forecasts, const StateSpace::Group& group,
                Index step);

}  // namespace eyas
