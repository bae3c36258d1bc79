#include "eyas/core/bspline.h"

#include "eyas/core/camera.h"
#include "support/support.h"

namespace eyas {
namespace {

const Motion start{{1, 2, 3}, {4, -1, 0}, {0, 2, -3}};
const Motion end{{5, 0, 2}, {1, 1, 1}, {1, 0, 0}};

double squared_jerk(const BSpline& spline) {
  double sum = 0;
  for (int span = 0; span + 3 < spline.control_points().cols(); ++span) {
    sum += spline.at((span + 0.5) * spline.span_s()).jerk.squaredNorm();
  }
  return sum;
}

TEST(BSpline, DerivativesAgreeWithFiniteDifferences) {
  const BSpline spline = BSpline::smoothest(start, end, 1.2);
  const double step = 1e-6;
  for (const double time : {0.03, 0.55, 1.17}) {
    const Motion before = spline.at(time - step);
    const Motion after = spline.at(time + step);
    const Motion at = spline.at(time);
    EXPECT_TRUE(at.velocity.isApprox((after.position - before.position) / (2 * step), 1e-6));
    EXPECT_TRUE(at.acceleration.isApprox((after.velocity - before.velocity) / (2 * step), 1e-6));
    EXPECT_TRUE(at.jerk.isApprox((after.acceleration - before.acceleration) / (2 * step), 1e-6));
  }
}

TEST(BSpline, SmoothestMeetsItsEndsWithTheLeastJerk) {
  const BSpline spline = BSpline::smoothest(start, end, 1.2);
  for (const auto& [time, wanted] : {std::pair{0.0, start}, {1.2, end}}) {
    EXPECT_TRUE(spline.at(time).position.isApprox(wanted.position, 1e-9));
    EXPECT_TRUE(spline.at(time).velocity.isApprox(wanted.velocity, 1e-9));
    EXPECT_TRUE(spline.at(time).acceleration.isApprox(wanted.acceleration, 1e-9));
  }
  for (int point = 3; point + 3 < spline.control_points().cols(); ++point) {
    for (const double nudge : {-1e-5, 1e-5}) {
      Eigen::Matrix3Xd points = spline.control_points();
      points(0, point) += nudge;
      EXPECT_GT(squared_jerk({points, spline.span_s()}), squared_jerk(spline));
    }
  }
}

TEST(Camera, UnprojectUndoesADistortedProjection) {
  const Camera camera{640, 480, 400, 410, 317, 233, {-0.2, 0.05, 0.002, -0.001, 0}};
  const Eigen::Vector2d direction(0.6, -0.4);
  // The plumb_bob formula, worked by hand.
  EXPECT_NEAR(camera.project(direction).x(), 317 + 400 * (0.6 * 0.90952 - 0.00096 - 0.00124), 1e-6);
  EXPECT_TRUE(camera.unproject(camera.project(direction)).isApprox(direction, 1e-9));
}

}  // namespace
}  // namespace eyas
