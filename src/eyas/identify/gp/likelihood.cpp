#include "eyas/identify/gp/likelihood.h"

#include <cmath>
#include <limits>
#include <numbers>

#include <ceres/first_order_function.h>
#include <ceres/gradient_problem.h>
#include <ceres/gradient_problem_solver.h>

#include "eyas/identify/gp/lapack.h"

namespace eyas {
namespace {

/// The negative log posterior of `Kernel::logarithms`, each with a normal prior.
class KernelCost final : public ceres::FirstOrderFunction {
 public:
  KernelCost(MarginalLikelihood& likelihood, const Kernel& typical)
      : likelihood_(likelihood),
        shape_(typical.shape),
        prior_mean_(typical.logarithms()),
        prior_spread_(VectorXd::Ones(prior_mean_.size())) {
    prior_spread_.tail<2>() << 1.5, 2;
  }

  int NumParameters() const override { return int(prior_mean_.size()); }

  bool Evaluate(const double* parameters, double* cost, double* gradient) const override {
    const Eigen::Map<const VectorXd> logarithms(parameters, NumParameters());
    const auto value = likelihood_.evaluate(Kernel::from_logarithms(shape_, logarithms));
    if (!value) return false;
    const VectorXd surprise = (logarithms - prior_mean_).cwiseQuotient(prior_spread_);
    *cost = surprise.squaredNorm() / 2 - value->logarithm;
    if (gradient != nullptr) {
      VectorXd::Map(gradient, NumParameters()) =
          surprise.cwiseQuotient(prior_spread_) - value->gradient;
    }
    return std::isfinite(*cost);
  }

 private:
  MarginalLikelihood& likelihood_;
  KernelShape shape_;
  VectorXd prior_mean_;
  VectorXd prior_spread_;
};

}  // namespace

MarginalLikelihood::MarginalLikelihood(MatrixXd points, VectorXd targets)
    : points_(std::move(points)),
      targets_(std::move(targets)),
      work_(targets_.size(), targets_.size()) {
  // Distances stay as they are, and the gradient's sums of squares no longer cancel.
  points_.rowwise() -= points_.colwise().mean().eval();
}

std::optional<MarginalLikelihood::Value> MarginalLikelihood::evaluate(const Kernel& kernel) {
  const Index count = points_.rows();
  const Index inputs = points_.cols();
  const MatrixXd scaled = kernel.scale(points_);
  const double noise_share = kernel.noise_variance / kernel.signal_variance;

  // The covariance is signal_variance * C. LAPACK leaves the upper triangle alone, so the slopes
  // under the diagonal in column j wait there, at the top of column count - 1 - j.
  const auto under_diagonal = [&](Index j) { return work_.col(j).tail(count - 1 - j); };
  const auto slopes = [&](Index j) { return work_.col(count - 1 - j).head(count - 1 - j); };
  for (Index j = 0; j < count; ++j) {
    work_(j, j) = 1 + noise_share;
    kernel.correlate(scaled.bottomRows(count - 1 - j), scaled.row(j), under_diagonal(j).data(),
                     slopes(j).data());
  }
  if (!lapack::factorise(work_)) return std::nullopt;
  const VectorXd whitened = lapack::solve(work_, targets_ / std::sqrt(kernel.signal_variance));
  const VectorXd weights = lapack::solve_transposed(work_, whitened);
  Value value{.gradient = VectorXd(inputs + 2)};
  value.logarithm = -whitened.squaredNorm() / 2 - work_.diagonal().array().log().sum() -
                    double(count) / 2 * std::log(2 * std::numbers::pi * kernel.signal_variance);

  // Each derivative is trace((w w' - C^-1) dC) / 2.
  lapack::invert_factorised(work_);
  const double by_noise = noise_share * (weights.squaredNorm() - work_.trace()) / 2;
  const double by_both_variances = (whitened.squaredNorm() - double(count)) / 2;
  value.gradient.tail<2>() << by_both_variances - by_noise, by_noise;

  // For a length scale that is the sum of W_ij (x_i - x_j)^2 / 2, which one product gives for all.
  for (Index j = 0; j < count; ++j) {
    work_(j, j) = 0;
    under_diagonal(j) =
        (weights[j] * weights.tail(count - 1 - j) - under_diagonal(j)).cwiseProduct(slopes(j));
  }
  MatrixXd with_ones = MatrixXd::Ones(count, inputs + 1);
  with_ones.leftCols(inputs) = scaled;
  const MatrixXd sums = lapack::symmetric_product(work_, with_ones);
  for (Index d = 0; d < inputs; ++d) {
    const auto x = scaled.col(d);
    value.gradient[d] = x.dot(x.cwiseProduct(sums.col(inputs)) - sums.col(d));
  }
  return value;
}

Kernel fit_kernel(KernelShape shape, const MatrixXd& points, const VectorXd& targets) {
  // Typical distances grow as the root of the number of inputs, and so should the length scales.
  const double length_scale = 2 * std::sqrt(double(points.cols()));
  const Kernel typical{shape, VectorXd::Constant(points.cols(), length_scale)};
  MarginalLikelihood likelihood(points, targets);
  const ceres::GradientProblem problem(new KernelCost(likelihood, typical));

  ceres::GradientProblemSolver::Options options;
  options.max_num_iterations = 20;
  options.function_tolerance = 1e-4;
  options.logging_type = ceres::SILENT;
  options.update_state_every_iteration = true;

  // From long scales, a fine pattern passes for noise; from short ones, noise for a pattern.
  VectorXd best = typical.logarithms();
  double least_cost = std::numeric_limits<double>::infinity();
  for (const double shortening : {1.0, 6.0}) {
    VectorXd logarithms = typical.logarithms();
    logarithms.head(points.cols()).array() -= std::log(shortening);
    ceres::GradientProblemSolver::Summary summary;
    ceres::Solve(options, problem, logarithms.data(), &summary);
    if (summary.iterations.empty() || summary.iterations.back().cost >= least_cost) continue;
    least_cost = summary.iterations.back().cost;
    best = logarithms;
  }
  return Kernel::from_logarithms(shape, best);
}

}  // namespace eyas
