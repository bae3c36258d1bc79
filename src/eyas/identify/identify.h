#pragma once

#include "eyas/core/progress.h"
#include "eyas/identify/logs/flight_set.h"
#include "eyas/identify/model.h"
#include "eyas/identify/parameter_belief.h"
#include "eyas/identify/spec.h"

namespace eyas {

struct ScoredModel {
  std::string name;
  Model model;
  Forecasts forecasts;  ///< Of the test flights, from a start every 0.5 s.
};

/// The outcome of a spec. It can be moved but not copied, since windows point into its flights.
struct Identification {
  Spec spec;
  std::unique_ptr<const FlightSet> flights;  ///< Those of `spec.train`, then of `spec.test`.
  Windows training;
  Windows test;
  ParameterBelief belief;  ///< Empty without a robot.

  /// `constant`, `physics`, `gp` and `enhanced`, or without a robot `constant` and `gp`. The last
  /// is the one to use.
  std::vector<ScoredModel> models;
};

/// Fits the models to the spec's training logs and rolls them out on its test logs. If it lists no
/// test logs, a fifth of the training set is kept aside for that.
Identification identify(const Spec& spec, const Progress& progress = no_progress);

}  // namespace eyas
