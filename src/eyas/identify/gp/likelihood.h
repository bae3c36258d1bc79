#pragma once

#include <optional>

#include "eyas/identify/gp/kernel.h"

namespace eyas {

/// The exact marginal likelihood of a zero-mean Gaussian process. One evaluation takes cubic time
/// in the number of points, and reuses the square matrix of the last.
class MarginalLikelihood {
 public:
  struct Value {
    double logarithm = 0;
    VectorXd gradient;  ///< With respect to `Kernel::logarithms`.
  };

  MarginalLikelihood(MatrixXd points, VectorXd targets);

  /// Empty if rounding leaves the covariance singular.
  std::optional<Value> evaluate(const Kernel& kernel);

 private:
  MatrixXd points_;
  VectorXd targets_;
  MatrixXd work_;
};

/// The most probable kernel under weak priors, which suit inputs and targets of about unit size.
Kernel fit_kernel(KernelShape shape, const MatrixXd& points, const VectorXd& targets);

}  // namespace eyas
