#include "eyas/identify/gp/draw.h"

#include "eyas/core/frames.h"
#include "eyas/identify/gp/lapack.h"

namespace eyas {
namespace {

constexpr Index wave_count = 8;

VectorXd normals(Index count, Random& random) {
  VectorXd values(count);
  for (double& value : values) value = random.normal();
  return values;
}

}  // namespace

FunctionDraw::FunctionDraw(const GaussianProcess& process, double trust, Random& random)
    : process_(&process), frequencies_(wave_count, process.inducing.cols()), phases_(wave_count) {
  for (Index wave = 0; wave < wave_count; ++wave) {
    frequencies_.row(wave) = normals(frequencies_.cols(), random);
    // The Matérn kernel's spectrum is Student's t with 5 degrees of freedom.
    if (process.kernel.shape == KernelShape::matern52) {
      frequencies_.row(wave) *= std::sqrt(5 / normals(5, random).squaredNorm());
    }
    phases_[wave] = random.symmetric(pi);
  }
  const Index count = process.inducing.rows();
  VectorXd prior(count);
  for (Index i = 0; i < count; ++i) prior[i] = prior_at(process.inducing.row(i).transpose());
  const VectorXd whitened =
      std::sqrt(process.kernel.signal_variance) *
          lapack::solve_transposed(process.posterior_factor, normals(count, random)) -
      lapack::solve(process.prior_factor, prior);
  weights_ = trust * process.weights + lapack::solve_transposed(process.prior_factor, whitened);
}

double FunctionDraw::prior_at(const VectorView& scaled_point) const {
  const Eigen::Matrix<double, wave_count, 1> angles =
      frequencies_.lazyProduct(scaled_point) + phases_;
  return std::sqrt(2 * process_->kernel.signal_variance / wave_count) * angles.array().cos().sum();
}

double FunctionDraw::at(const VectorView& point) const {
  const VectorXd scaled = point.cwiseQuotient(process_->kernel.length_scales);
  VectorXd correlations(weights_.size());
  process_->kernel.correlate(process_->inducing, scaled, correlations.data());
  return prior_at(scaled) + correlations.dot(weights_);
}

}  // namespace eyas
