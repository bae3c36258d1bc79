#pragma once

#include "eyas/identify/gp/correlation.h"
#include "eyas/identify/matrix.h"

namespace eyas {

/// A stationary covariance with one length scale for each input (automatic relevance
/// determination), plus independent noise. Points are the rows of a matrix.
struct Kernel {
  KernelShape shape = KernelShape::squared_exponential;
  VectorXd length_scales;
  double signal_variance = 1;
  double noise_variance = 0.1;

  /// The logarithms of the length scales, the signal variance and the noise variance.
  VectorXd logarithms() const {
    VectorXd values(length_scales.size() + 2);
    values << length_scales, signal_variance, noise_variance;
    return values.array().log();
  }

  static Kernel from_logarithms(KernelShape shape, const VectorView& logarithms) {
    const VectorXd values = logarithms.array().exp();
    const Index inputs = values.size() - 2;
    return {shape, values.head(inputs), values[inputs], values[inputs + 1]};
  }

  MatrixXd scale(const MatrixView& points) const {
    return points * length_scales.cwiseInverse().asDiagonal();
  }

  /// `correlate`, for points that went through `scale`.
  void correlate(const MatrixView& scaled, const VectorXd& scaled_query, double* correlations,
                 double* slopes = nullptr) const {
    const ScaledPoints points{scaled.data(), size_t(scaled.rows()), size_t(scaled.cols()),
                              size_t(scaled.outerStride())};
    eyas::correlate(shape, points, scaled_query.data(), correlations, slopes);
  }
};

}  // namespace eyas
