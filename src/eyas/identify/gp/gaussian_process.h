#pragma once

#include "eyas/identify/gp/kernel.h"

namespace eyas {

/// The posterior of a zero-mean Gaussian process, held at a set of inducing points (Titsias,
/// 2009). While the data fit in that set it is the exact posterior; beyond that, time is linear
/// and memory constant in the number of points. Variances leave out the kernel's noise.
struct GaussianProcess {
  struct Prediction {
    VectorXd mean;
    VectorXd variance;
  };

  Kernel kernel;
  MatrixXd inducing;          ///< Scaled by the kernel.
  MatrixXd prior_factor;      ///< L, where L L' is the correlation of the inducing points.
  MatrixXd posterior_factor;  ///< Of the precision of the weights that L whitens, over the prior's.
  VectorXd weights;           ///< Of the correlations with the inducing points, in the mean.

  double mean(const VectorView& point) const;
  Prediction predict(const MatrixView& points) const;
};

/// What points and targets say about a process, summed up so that the noise can still be chosen.
class Observations {
 public:
  Observations(const Kernel& kernel, const MatrixView& points, const VectorView& targets,
               Index max_inducing);

  /// The posterior if the noise variance is `noise_factor` times the kernel's.
  GaussianProcess posterior(double noise_factor = 1) const;

 private:
  GaussianProcess prior_;
  MatrixXd gram_;
  VectorXd projection_;
};

}  // namespace eyas
