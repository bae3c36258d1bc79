#pragma once

#include "eyas/core/random.h"
#include "eyas/identify/matrix.h"
#include "eyas/sim/dynamics.h"

namespace eyas {

/// What is known of a robot's parameters: a normal distribution over their coordinates.
///
/// A parameter has a coordinate if its prior has a spread. The coordinate is the logit of its place
/// between its bounds, shifted and scaled so that the prior is a standard normal. Any coordinates
/// therefore give values inside the bounds, and a mass or a drag varies by factors.
struct ParameterBelief {
  std::vector<Parameter> priors;
  VectorXd mean;
  MatrixXd covariance_factor;  ///< Lower triangular.
  VectorXd prior_share;        ///< Of each prior's spread, what the data could not remove.

  /// The belief before any data.
  static ParameterBelief from_priors(std::vector<Parameter> priors);

  std::vector<Parameter> at(const VectorView& coordinates) const;

  /// The fitted values, each with its standard deviation as its spread.
  std::vector<Parameter> estimates() const;

  std::vector<Parameter> draw(Random& random) const;

  /// The names of the parameters that the data left about as uncertain as they were.
  std::vector<std::string> unrevealed() const;
};

}  // namespace eyas
