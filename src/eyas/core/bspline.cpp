#include "eyas/core/bspline.h"

#include <algorithm>
#include <utility>

#include "eyas/core/error.h"

namespace eyas {
namespace {

constexpr int smooth_spans = 12;
constexpr int inner_points = smooth_spans - 3;

/// Takes the first three and last three control points to the inner ones of least jerk. There the
/// sixth differences vanish, so all the points lie on the quintic through those six.
Eigen::Matrix<double, 6, inner_points> inner_from_outer() {
  const Eigen::Matrix<double, 6, 1> outer{
      0, 1, 2, smooth_spans, smooth_spans + 1, smooth_spans + 2};
  Eigen::Matrix<double, 6, inner_points> weights = decltype(weights)::Ones();
  for (int inner = 0; inner < inner_points; ++inner) {
    for (int i = 0; i < 6; ++i) {
      for (int j = 0; j < 6; ++j) {
        if (j != i) weights(i, inner) *= (inner + 3 - outer[j]) / (outer[i] - outer[j]);
      }
    }
  }
  return weights;
}

}  // namespace

BSpline::BSpline(Eigen::Matrix3Xd control_points, double span_s)
    : control_points_(std::move(control_points)), span_s_(span_s) {
  EYAS_ASSERT(control_points_.cols() >= 4 && span_s > 0);
}

Matrix3d BSpline::control_points_at(const Motion& motion, double span_s) {
  const Vector3d bend = motion.acceleration * span_s * span_s;
  Matrix3d points;
  points.col(0) = motion.position - motion.velocity * span_s + bend / 3;
  points.col(1) = motion.position - bend / 6;
  points.col(2) = motion.position + motion.velocity * span_s + bend / 3;
  return points;
}

BSpline BSpline::smoothest(const Motion& start, const Motion& end, double duration_s) {
  static const auto weights = inner_from_outer();
  const double span_s = duration_s / smooth_spans;
  Eigen::Matrix<double, 3, 6> outer;
  outer << control_points_at(start, span_s), control_points_at(end, span_s);
  Eigen::Matrix<double, 3, smooth_spans + 3> points;
  points << outer.leftCols<3>(), outer.lazyProduct(weights), outer.rightCols<3>();
  return {points, span_s};
}

Motion BSpline::at(double time_s) const {
  const double knots = std::clamp(time_s, 0.0, duration_s()) / span_s_;
  const Eigen::Index span = std::min(Eigen::Index(knots), control_points_.cols() - 4);
  const double u = knots - double(span);
  const auto point = [&](int i) { return control_points_.col(span + i); };

  // Derivatives with respect to u at the start of the span.
  const Vector3d first = (point(2) - point(0)) / 2;
  const Vector3d second = point(0) - 2 * point(1) + point(2);
  const Vector3d third = point(3) - point(0) + 3 * (point(1) - point(2));
  const double rate = 1 / span_s_;
  return {point(1) + second / 6 + u * (first + u * (second / 2 + u / 6 * third)),
          (first + u * (second + u / 2 * third)) * rate, (second + u * third) * (rate * rate),
          third * (rate * rate * rate)};
}

}  // namespace eyas
