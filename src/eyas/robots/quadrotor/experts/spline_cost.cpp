#include "eyas/robots/quadrotor/experts/spline_cost.h"

#include <algorithm>

#include <Eigen/Cholesky>

namespace eyas::quadrotor {

Stencil Stencil::at(double spans) {
  const int span = std::min(int(spans), Problem::spans - 1);
  const double u = spans - span;
  const double v = 1 - u;
  Stencil stencil{.first = span, .end = span + 4};
  stencil.weights.middleCols<4>(span).rowwise() =
      Eigen::RowVector4d(v * v * v, 4 - 3 * u * u * (1 + v), 4 - 3 * v * v * (1 + u), u * u * u) /
      6;
  return stencil;
}

Stencil Stencil::derivative(int order, int last) {
  Stencil stencil{.first = last - order, .end = last + 1};
  double weight = 1;
  for (int i = 0; i < order; ++i) weight /= Problem::span_s;
  for (int i = 0; i <= order; ++i) {
    stencil.weights.col(last - i).setConstant(weight);
    weight *= double(i - order) / (i + 1);
  }
  return stencil;
}

Vector4d SplineCost::read(const Stencil& stencil) const {
  Vector4d sum = Vector4d::Zero();
  for (int i = stencil.first; i < stencil.end; ++i) {
    sum += stencil.weights.col(i).cwiseProduct(points_.col(i));
  }
  return sum;
}

void SplineCost::add(const Stencil& stencil, double value, const Vector4d& slope,
                     const Eigen::Matrix4d& curvature) {
  value_ += value;
  for (int i = stencil.first; i < stencil.end; ++i) {
    gradient_.col(i) += stencil.weights.col(i).cwiseProduct(slope);
    const Eigen::Matrix4d row = stencil.weights.col(i).asDiagonal() * curvature;
    for (int j = stencil.first; j <= i; ++j) {
      curvature_.block<4, 4>(4 * i, 4 * j) += row * stencil.weights.col(j).asDiagonal();
    }
  }
}

void SplineCost::add_squares(const Stencil& stencil, const Vector4d& weights,
                             const Vector4d& centre) {
  const Vector4d error = read(stencil) - centre;
  add(stencil, weights.dot(error.cwiseAbs2()), 2 * weights.cwiseProduct(error),
      (2 * weights).asDiagonal());
}

void SplineCost::add_excess(const Stencil& stencil, double weight, double excess,
                            const Vector4d& slope) {
  if (excess <= 0) return;
  add(stencil, weight * excess * excess, 2 * weight * excess * slope,
      2 * weight * slope * slope.transpose());
}

ControlPoints SplineCost::stepped(double damping) const {
  constexpr int free = 4 * Problem::spans;
  Eigen::MatrixXd curvature = curvature_.bottomRightCorner<free, free>();
  curvature.diagonal().array() += damping;
  const Eigen::VectorXd gradient = gradient_.reshaped().tail<free>();
  const Eigen::VectorXd step = curvature.llt().solve(gradient);
  ControlPoints points = points_;
  points.reshaped().tail<free>() -= step;
  return points;
}

SplineCost minimise(const ControlPoints& guess, const std::function<void(SplineCost&)>& add_terms) {
  constexpr int max_steps = 20;
  constexpr double tolerance = 0.003;
  SplineCost best(guess);
  add_terms(best);
  double damping = 1;
  for (int step = 0; step < max_steps; ++step) {
    SplineCost next(best.stepped(damping));
    add_terms(next);
    const double gain = best.value() - next.value();
    if (gain > 0) best = next;
    if (std::abs(gain) < tolerance) break;
    damping = gain > 0 ? damping / 3 : std::max(2.0, damping * 6);
  }
  return best;
}

}  // namespace eyas::quadrotor
