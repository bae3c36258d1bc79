#include "eyas/identify/residual.h"

#include "eyas/identify/gp/likelihood.h"
#include "eyas/identify/quantile.h"
#include "eyas/sim/threads.h"

namespace eyas {
namespace {

/// A change smaller than this, relative to the value or to 1, is rounding.
constexpr double rounding = 1e-9;

/// Neighbouring steps share their disturbances, which a kernel would take for signal. Kernels are
/// fitted to steps this far apart, if that leaves enough of them.
constexpr Index kernel_stride = 8;
constexpr Index fewest_kernel_points = 50;

/// A few hundred inducing points learn no more from more steps than this.
constexpr size_t most_steps = 20'000;

/// Where a process is this unsure, of a residual of unit size, half of its mean is used.
constexpr double halving_variance = 1.0 / 3;

/// Heading matters only through the room's air and its cameras, so it is expected to matter little.
constexpr double heading_gain = 0.5;

/// Cuts down the rare, huge residuals of a collision or of a pose that jumps, which a process with
/// normal noise would bend to fit.
void clip_outliers(MatrixXd& residuals) {
  for (auto column : residuals.colwise()) {
    const VectorXd sizes = column.cwiseAbs();
    const double limit = 2 * quantile({sizes.begin(), sizes.end()}, 0.98);
    column = column.cwiseMax(-limit).cwiseMin(limit);
  }
}

}  // namespace

VectorXd step_features(const StateSpace& space, const VectorView& state, const MatrixView& inputs) {
  const VectorXd of_state = space.features(state);
  const Index half = std::max<Index>(inputs.cols() / 2, 1);
  VectorXd features(of_state.size() + 2 * inputs.rows());
  features << of_state, inputs.rowwise().mean(),
      (inputs.rightCols(half) - inputs.leftCols(half)).rowwise().mean();
  return features;
}

Transitions transitions_of(const StateSpace& space, const Physics& physics,
                           const Windows& stretches) {
  const Windows used = size_t(step_count(stretches)) <= most_steps
                           ? stretches
                           : thinned(slide(stretches, 1, 1), most_steps);
  Transitions result{.residuals = MatrixXd(step_count(used), space.freedoms())};
  Index row = 0;
  for (const Window& stretch : used) {
    const MatrixXd inputs = physics.acting_inputs(stretch);
    for (Index step = 0; step < stretch.steps; ++step, ++row) {
      VectorXd state = stretch.state(step);
      const MatrixView acting = stretch.flight->during(step, inputs);
      const VectorXd features = step_features(space, state, acting);
      if (row == 0) result.features.resize(result.residuals.rows(), features.size());
      result.features.row(row) = features;
      physics.advance(state, acting, stretch.flight->sample_s);
      result.residuals.row(row) = space.offset(state, stretch.state(step + 1));
    }
  }
  if (!result.residuals.allFinite()) {
    throw std::runtime_error("the fitted physics overflows within one step; check the units");
  }
  if (space.is_body()) clip_outliers(result.residuals);
  return result;
}

Scaling Scaling::of(const Transitions& transitions) {
  const auto root_mean_square = [](const MatrixXd& rows) -> Eigen::ArrayXd {
    return rows.colwise().norm() / std::sqrt(double(rows.rows()));
  };
  const VectorXd centre = transitions.features.colwise().mean();
  const auto spread = root_mean_square(transitions.features.rowwise() - centre.transpose());
  return {centre, (spread > rounding * centre.array().abs().max(1)).select(spread.inverse(), 0),
          root_mean_square(transitions.residuals).max(rounding)};
}

MatrixXd Scaling::points(const MatrixView& features) const {
  return (features.rowwise() - feature_centre.transpose()) * feature_gain.asDiagonal();
}

VectorXd Scaling::targets(const Transitions& transitions, Index freedom) const {
  return transitions.residuals.col(freedom) / residual_size[freedom];
}

Residual::Prediction Residual::predict(const MatrixView& features) const {
  const MatrixXd points = scaling.points(features);
  const Index count = std::ssize(processes);
  Prediction result{MatrixXd(points.rows(), count), VectorXd::Ones(points.rows())};
  for (Index i = 0; i < count; ++i) {
    const auto [mean, variance] = processes[i].predict(points);
    result.offsets.col(i) =
        scaling.residual_size[i] * mean.array() / (1 + variance.array() / halving_variance);
    result.novelty += variance / (processes[i].kernel.noise_variance * double(count));
  }
  return result;
}

void ResidualOptions::describe(Options& options) {
  options.add_choice("kernel", kernel, "Covariance function", {"matern52", "squared-exponential"});
  options.add("kernel_points", kernel_points, "Most steps that a kernel is fitted to", {5, 4000});
  options.add("inducing_points", inducing_points, "With more steps than this, go sparse",
              {5, 2000});
}

KernelShape ResidualOptions::shape() const {
  return kernel == "matern52" ? KernelShape::matern52 : KernelShape::squared_exponential;
}

ResidualPrior::ResidualPrior(const StateSpace& space, const Physics& physics,
                             const Windows& stretches, const ResidualOptions& options)
    : scaling_(Scaling::of(transitions_of(space, physics, stretches))), kernels_(space.freedoms()) {
  if (space.is_body()) scaling_.feature_gain.head<2>().setConstant(heading_gain);
  const Index stride =
      std::clamp<Index>(step_count(stretches) / fewest_kernel_points, 1, kernel_stride);
  const Transitions sample =
      transitions_of(space, physics, thinned(slide(stretches, 1, stride), options.kernel_points));
  const MatrixXd points = scaling_.points(sample.features);
  parallel_for(space.freedoms(), [&](int64_t i) {
    kernels_[i] = fit_kernel(options.shape(), points, scaling_.targets(sample, i));
  });
}

std::vector<Residual> ResidualPrior::condition(const Transitions& transitions,
                                               const std::vector<double>& noise_factors,
                                               Index inducing_points) const {
  std::vector<Residual> residuals(noise_factors.size(),
                                  {scaling_, std::vector<GaussianProcess>(kernels_.size())});
  const MatrixXd points = scaling_.points(transitions.features);
  parallel_for(std::ssize(kernels_), [&](int64_t i) {
    const Observations evidence(kernels_[i], points, scaling_.targets(transitions, i),
                                inducing_points);
    for (size_t k = 0; k < residuals.size(); ++k) {
      residuals[k].processes[i] = evidence.posterior(noise_factors[k]);
    }
  });
  return residuals;
}

}  // namespace eyas
