#pragma once

#include "eyas/core/random.h"
#include "eyas/identify/gp/gaussian_process.h"

namespace eyas {

/// One function drawn from a process's posterior: a few random waves from its prior, corrected at
/// the inducing points (Wilson et al., 2020). Over draws, it has the posterior's mean and variance
/// everywhere, and a value costs little more than the mean does.
class FunctionDraw {
 public:
  /// `process` must outlive it. `trust` multiplies the mean, and leaves the uncertainty as it is.
  FunctionDraw(const GaussianProcess& process, double trust, Random& random);

  double at(const VectorView& point) const;

 private:
  double prior_at(const VectorView& scaled_point) const;

  const GaussianProcess* process_;
  MatrixXd frequencies_;  ///< A row for each wave.
  VectorXd phases_;
  VectorXd weights_;
};

}  // namespace eyas
