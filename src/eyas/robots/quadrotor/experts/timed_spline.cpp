#include "eyas/robots/quadrotor/experts/timed_spline.h"

#include <algorithm>

namespace eyas::quadrotor {

TimedSpline::TimedSpline(const BSpline& uniform) : points_(uniform.control_points()) {
  for (int i = 0; i < points_.cols() + 4; ++i) knots_s_.push_back((i - 3) * uniform.span_s());
}

Vector3d TimedSpline::velocity_point(int i) const {
  return 3 * (points_.col(i + 1) - points_.col(i)) / (knots_s_[i + 4] - knots_s_[i + 1]);
}

Vector3d TimedSpline::acceleration_point(int i) const {
  return 2 * (velocity_point(i + 1) - velocity_point(i)) / (knots_s_[i + 4] - knots_s_[i + 2]);
}

bool TimedSpline::stretch(int first_knot, int last_knot, double ratio) {
  constexpr int first_free_knot = 5;
  constexpr double greatest_ratio = 1.1;
  if (ratio <= 1 || first_knot < first_free_knot) return false;
  const double growth = std::min(ratio + 1e-3, greatest_ratio) - 1;
  const double from_s = knots_s_[first_knot];
  const double to_s = knots_s_[last_knot];
  for (double& knot_s : knots_s_) knot_s += growth * (std::clamp(knot_s, from_s, to_s) - from_s);
  return true;
}

void TimedSpline::slow_to(double speed_mps, double acceleration_mps2) {
  constexpr int max_passes = 30;
  bool changed = true;
  for (int pass = 0; changed && pass < max_passes; ++pass) {
    changed = false;
    for (int i = 0; i + 1 < points_.cols(); ++i) {
      changed |= stretch(i + 1, i + 4, velocity_point(i).norm() / speed_mps);
    }
    for (int i = 0; i + 2 < points_.cols(); ++i) {
      changed |= stretch(i + 1, i + 5, std::sqrt(acceleration_point(i).norm() / acceleration_mps2));
    }
  }
}

Vector3d TimedSpline::position(double time_s) const {
  const auto count = int(points_.cols());
  const double t = std::clamp(time_s, 0.0, knots_s_[count]);
  int first = 0;
  while (first + 4 < count && knots_s_[first + 4] <= t) ++first;

  // De Boor's algorithm.
  Eigen::Matrix<double, 3, 4> points = points_.middleCols<4>(first);
  for (int level = 1; level <= 3; ++level) {
    for (int i = 3; i >= level; --i) {
      const double from_s = knots_s_[first + i];
      const double share = (t - from_s) / (knots_s_[first + i + 4 - level] - from_s);
      points.col(i) = (1 - share) * points.col(i - 1) + share * points.col(i);
    }
  }
  return points.col(3);
}

}  // namespace eyas::quadrotor
