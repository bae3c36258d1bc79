#include "eyas/identify/gp/gaussian_process.h"

#include <cmath>

#include <Eigen/LU>

#include "eyas/core/frames.h"
#include "eyas/core/random.h"
#include "eyas/identify/gp/draw.h"
#include "eyas/identify/gp/likelihood.h"
#include "support/support.h"

namespace eyas {
namespace {

MatrixXd random_points(Index count, Index inputs, uint64_t seed) {
  Random random(seed, Purpose::identification);
  MatrixXd points(count, inputs);
  for (double& value : points.reshaped()) value = random.normal();
  return points;
}

/// Depends on the first two inputs only.
VectorXd wave(const MatrixXd& points) {
  return (2 * points.col(0).array()).sin() + points.col(1).array() / 2;
}

/// By the textbook's formulas.
MatrixXd covariance(const Kernel& kernel, const MatrixXd& a, const MatrixXd& b) {
  MatrixXd result(a.rows(), b.rows());
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < b.rows(); ++j) {
      const double r = (a.row(i) - b.row(j)).transpose().cwiseQuotient(kernel.length_scales).norm();
      const double s = std::sqrt(5) * r;
      result(i, j) = kernel.shape == KernelShape::matern52 ? (1 + s + s * s / 3) * std::exp(-s)
                                                           : std::exp(-r * r / 2);
    }
  }
  return kernel.signal_variance * result;
}

class EachKernel : public testing::TestWithParam<KernelShape> {
 protected:
  const Kernel kernel{GetParam(), Vector3d(0.8, 1.5, 3), 1.7, 0.05};
  const MatrixXd points = random_points(41, 3, 1);
  const VectorXd targets = wave(points);
  const Eigen::PartialPivLU<MatrixXd> system{covariance(kernel, points, points) +
                                             0.05 * MatrixXd::Identity(41, 41)};
};
INSTANTIATE_TEST_SUITE_P(GaussianProcess, EachKernel,
                         testing::Values(KernelShape::squared_exponential, KernelShape::matern52));

TEST_P(EachKernel, LikelihoodMatchesItsFormulaAndItsGradientFiniteDifferences) {
  MarginalLikelihood likelihood(points, targets);
  const auto at = [&](const VectorXd& change) {
    return likelihood.evaluate(Kernel::from_logarithms(GetParam(), kernel.logarithms() + change))
        .value_or(MarginalLikelihood::Value{});
  };
  const MarginalLikelihood::Value value = at(VectorXd::Zero(5));
  const double fit = targets.dot(system.solve(targets));
  EXPECT_NEAR(value.logarithm, -(fit + std::log(system.determinant()) + 41 * std::log(2 * pi)) / 2,
              1e-9);
  for (Index i = 0; i < 5; ++i) {
    const VectorXd step = 1e-5 * VectorXd::Unit(5, i);
    EXPECT_NEAR(value.gradient[i], (at(step).logarithm - at(-step).logarithm) / 2e-5, 1e-6) << i;
  }
}

TEST_P(EachKernel, PosteriorIsExactWhileTheDataFitInTheInducingSet) {
  const GaussianProcess process = Observations(kernel, points, targets, 41).posterior();
  const MatrixXd queries = random_points(7, 3, 2);
  const auto [means, variances] = process.predict(queries);
  for (Index i = 0; i < queries.rows(); ++i) {
    const VectorXd cross = covariance(kernel, points, queries.row(i));
    EXPECT_NEAR(means[i], cross.dot(system.solve(targets)), 1e-8);
    EXPECT_NEAR(process.mean(queries.row(i).transpose()), means[i], 1e-10);
    EXPECT_NEAR(variances[i], 1.7 - cross.dot(system.solve(cross)), 1e-8);
  }
}

TEST(GaussianProcess, FindsWhichInputsMatterAndGoesSparseOnManyPoints) {
  const MatrixXd points = random_points(20000, 3, 3);
  const VectorXd targets = wave(points) + 0.1 * random_points(20000, 1, 4);
  const Kernel kernel =
      fit_kernel(KernelShape::squared_exponential, points.topRows(200), targets.head(200));
  EXPECT_NEAR(std::sqrt(kernel.noise_variance), 0.1, 0.02);
  EXPECT_GT(kernel.length_scales[2], 10 * kernel.length_scales[0]);

  const GaussianProcess process = Observations(kernel, points, targets, 60).posterior();
  EXPECT_EQ(process.inducing.rows(), 60);
  const MatrixXd queries = random_points(100, 3, 5);
  EXPECT_LT((process.predict(queries).mean - wave(queries)).norm() / 10, 0.02);
}

TEST(GaussianProcess, DegenerateDataGiveAFiniteFitWithNoNegativeVariance) {
  const MatrixXd five = random_points(5, 2, 6);
  const MatrixXd repeated = five.replicate(20, 1);
  const MatrixXd nearly_equal = 1 + 1e-9 * random_points(100, 2, 7).array();
  for (const MatrixXd& points : {five, repeated, nearly_equal}) {
    for (const VectorXd& targets : {wave(points), VectorXd(VectorXd::Zero(points.rows()))}) {
      const Kernel kernel = fit_kernel(KernelShape::matern52, points, targets);
      const auto [means, variances] =
          Observations(kernel, points, targets, 50).posterior().predict(points);
      EXPECT_LT((means - targets).cwiseAbs().maxCoeff(), 0.5);
      EXPECT_TRUE(variances.allFinite());
      EXPECT_GE(variances.minCoeff(), 0);
    }
  }
}

TEST(FunctionDraw, HasThePosteriorsMeanAndVarianceAmidTheDataAndFarFromIt) {
  const MatrixXd points = random_points(60, 2, 1);
  const MatrixXd queries{{0.1, 0.2}, {2.5, -2}, {9, 9}};
  for (const KernelShape shape : {KernelShape::matern52, KernelShape::squared_exponential}) {
    const Kernel kernel{shape, Eigen::Vector2d(1, 2), 2, 0.1};
    const GaussianProcess process = Observations(kernel, points, wave(points), 20).posterior();
    Random random(0, Purpose::training);
    MatrixXd values(queries.rows(), 3000);
    for (auto column : values.colwise()) {
      const FunctionDraw draw(process, 1, random);
      for (Index i = 0; i < queries.rows(); ++i) column[i] = draw.at(queries.row(i).transpose());
    }
    const auto [mean, variance] = process.predict(queries);
    for (Index i = 0; i < queries.rows(); ++i) {
      EXPECT_NEAR(values.row(i).mean(), mean[i], 0.08 * std::sqrt(variance[i]));
      EXPECT_NEAR((values.row(i).array() - mean[i]).square().mean(), variance[i],
                  0.15 * variance[i]);
    }
  }
}

}  // namespace
}  // namespace eyas
