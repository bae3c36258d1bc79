#include "eyas/identify/gp/gaussian_process.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "eyas/core/error.h"
#include "eyas/identify/gp/lapack.h"

namespace eyas {
namespace {

constexpr Index block_rows = 256;
constexpr Index candidates_per_inducing_point = 6;

/// A point with less than this share of its variance unexplained is a repeat of earlier ones.
constexpr double negligible_share = 1e-9;

/// Picks, again and again, the point that those picked so far explain least: a Cholesky
/// factorisation with pivoting, which repeated points cannot break.
GaussianProcess choose_inducing(const Kernel& kernel, const MatrixView& points, Index limit) {
  const Index count = std::min(points.rows(), candidates_per_inducing_point * limit);
  MatrixXd candidates(count, points.cols());
  for (Index i = 0; i < count; ++i) candidates.row(i) = points.row(i * points.rows() / count);
  candidates = kernel.scale(candidates);

  MatrixXd factor(count, std::min(count, limit));
  VectorXd unexplained = VectorXd::Ones(count);
  std::vector<Index> picked;
  for (Index k = 0; k < factor.cols(); ++k) {
    Index pivot = 0;
    const double share = unexplained.maxCoeff(&pivot);
    if (share < negligible_share) break;
    kernel.correlate(candidates, candidates.row(pivot), factor.col(k).data());
    lapack::subtract_product(factor.leftCols(k), factor.row(pivot).head(k), factor.col(k));
    factor.col(k) /= std::sqrt(share);
    unexplained -= factor.col(k).cwiseAbs2();
    picked.push_back(pivot);
  }
  return {kernel, candidates(picked, Eigen::all), factor(picked, Eigen::seqN(0, picked.size()))};
}

/// A row for each of `points`, and a column for each inducing point.
MatrixXd correlations(const GaussianProcess& process, const MatrixView& points) {
  const MatrixXd scaled = process.kernel.scale(points);
  MatrixXd result(points.rows(), process.inducing.rows());
  VectorXd query;
  for (Index j = 0; j < result.cols(); ++j) {
    query = process.inducing.row(j);
    process.kernel.correlate(scaled, query, result.col(j).data());
  }
  return result;
}

}  // namespace

double GaussianProcess::mean(const VectorView& point) const {
  VectorXd row(inducing.rows());
  kernel.correlate(inducing, point.cwiseQuotient(kernel.length_scales), row.data());
  return row.dot(weights);
}

GaussianProcess::Prediction GaussianProcess::predict(const MatrixView& points) const {
  MatrixXd rows = correlations(*this, points);
  const VectorXd means = rows * weights;
  lapack::whiten_rows(prior_factor, rows);
  const VectorXd unexplained = (1 - rows.rowwise().squaredNorm().array()).max(0);
  lapack::whiten_rows(posterior_factor, rows);
  return {means, kernel.signal_variance * (unexplained + rows.rowwise().squaredNorm())};
}

Observations::Observations(const Kernel& kernel, const MatrixView& points,
                           const VectorView& targets, Index max_inducing)
    : prior_(choose_inducing(kernel, points, max_inducing)),
      gram_(MatrixXd::Zero(prior_.inducing.rows(), prior_.inducing.rows())),
      projection_(VectorXd::Zero(prior_.inducing.rows())) {
  for (Index first = 0; first < points.rows(); first += block_rows) {
    const Index count = std::min(block_rows, points.rows() - first);
    MatrixXd rows = correlations(prior_, points.middleRows(first, count));
    lapack::whiten_rows(prior_.prior_factor, rows);
    lapack::add_gram(rows, gram_);
    projection_ += rows.transpose() * targets.segment(first, count);
  }
}

GaussianProcess Observations::posterior(double noise_factor) const {
  GaussianProcess process = prior_;
  Kernel& kernel = process.kernel;
  kernel.noise_variance =
      std::max(noise_factor * kernel.noise_variance, negligible_share * kernel.signal_variance);
  const double signal_to_noise = kernel.signal_variance / kernel.noise_variance;
  MatrixXd& factor = process.posterior_factor;
  factor = signal_to_noise * gram_;
  factor.diagonal().array() += 1;
  EYAS_ASSERT(lapack::factorise(factor));
  const VectorXd whitened_weights =
      lapack::solve_transposed(factor, lapack::solve(factor, signal_to_noise * projection_));
  process.weights = lapack::solve_transposed(process.prior_factor, whitened_weights);
  return process;
}

}  // namespace eyas
