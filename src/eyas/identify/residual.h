#pragma once

#include "eyas/identify/gp/gaussian_process.h"
#include "eyas/identify/physics.h"

namespace eyas {

/// What a residual can depend on: the state's features, then the mean of each input over the step,
/// then its trend. `inputs` has a column for each sample.
VectorXd step_features(const StateSpace& space, const VectorView& state, const MatrixView& inputs);

/// What some physics gets wrong over single steps, with a row for each step.
struct Transitions {
  MatrixXd features;
  MatrixXd residuals;  ///< Offsets from the predicted state to the recorded one.
};

Transitions transitions_of(const StateSpace& space, const Physics& physics,
                           const Windows& stretches);

/// Brings transitions to about unit size, which the kernels' priors assume.
struct Scaling {
  VectorXd feature_centre;
  VectorXd feature_gain;  ///< 0 for a feature that never changed.
  VectorXd residual_size;

  static Scaling of(const Transitions& transitions);
  MatrixXd points(const MatrixView& features) const;
  VectorXd targets(const Transitions& transitions, Index freedom) const;
};

/// A Gaussian process for each degree of freedom of the residual.
struct Residual {
  /// A row for each query.
  struct Prediction {
    MatrixXd offsets;
    VectorXd novelty;  ///< Predictive over noise variance: 1 amid the data, and more beyond it.
  };

  Scaling scaling;
  std::vector<GaussianProcess> processes;

  /// The offsets fade where the processes are unsure, so that the physics takes over there.
  Prediction predict(const MatrixView& features) const;
};

struct ResidualOptions {
  std::string kernel = "matern52";  ///< It extrapolates more soberly than the smoother one.
  int kernel_points = 300;
  int inducing_points = 256;

  void describe(Options& options);
  KernelShape shape() const;
};

/// The scaling and kernels of a residual, which can then be conditioned on any transitions.
class ResidualPrior {
 public:
  ResidualPrior(const StateSpace& space, const Physics& physics, const Windows& stretches,
                const ResidualOptions& options);

  /// One residual for each of `noise_factors`, which multiply the kernels' noise variances.
  std::vector<Residual> condition(const Transitions& transitions,
                                  const std::vector<double>& noise_factors,
                                  Index inducing_points) const;

 private:
  Scaling scaling_;
  std::vector<Kernel> kernels_;
};

}  // namespace eyas
