#pragma once

#include "eyas/identify/equations.h"
#include "eyas/identify/flight.h"
#include "eyas/identify/state_space.h"

namespace eyas {

/// The priors of `equations`, then those of `input_delay_s` and `input_lag_s`.
std::vector<Parameter> priors_with_actuators(const Equations& equations);

/// Equations of motion with values for their parameters, driven by recorded commands.
class Physics {
 public:
  /// The `constant` model: a body keeps its velocity and rates, and any other state its value.
  explicit Physics(const StateSpace& space);

  /// `parameters` are in the order of `priors_with_actuators`.
  Physics(const Equations& equations, const std::vector<Parameter>& parameters);

  /// The inputs that act during `window`, once delayed and lagged: a column for each sample.
  MatrixXd acting_inputs(const Window& window) const;

  bool has_actuators_of(const Physics& other) const {
    return delay_s_ == other.delay_s_ && lag_s_ == other.lag_s_;
  }

  /// Moves `state` through the samples whose acting inputs are given.
  void advance(Eigen::Ref<VectorXd> state, const MatrixView& inputs, double sample_s) const;

 private:
  std::shared_ptr<const Dynamics> dynamics_;
  double integration_s_ = 1;
  double delay_s_ = 0;
  double lag_s_ = 0;
};

}  // namespace eyas
