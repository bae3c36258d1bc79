#pragma once

#include <functional>

#include "eyas/robots/quadrotor/experts/problem.h"

namespace eyas::quadrotor {

using Eigen::Vector4d;

/// The control points of a plan: x, y, z and yaw. The start fixes the first three.
using ControlPoints = Eigen::Matrix<double, 4, Problem::spans + 3>;

/// Four numbers, each a weighted sum of its own row of the control points.
struct Stencil {
  ControlPoints weights = ControlPoints::Zero();
  int first = 0;  ///< Only the columns from `first` to before `end` have any weight.
  int end = 0;

  /// The spline's value `spans` from its start.
  static Stencil at(double spans);

  /// The control point of its derivative of `order` that depends on the points up to `last`.
  static Stencil derivative(int order, int last);
};

/// A cost of the control points, summed term by term with its gradient and its Gauss-Newton
/// curvature.
class SplineCost {
 public:
  explicit SplineCost(const ControlPoints& points) : points_(points) {}

  Vector4d read(const Stencil& stencil) const;

  /// Adds a function of `read(stencil)`.
  void add(const Stencil& stencil, double value, const Vector4d& slope,
           const Eigen::Matrix4d& curvature);

  /// Adds the squares of `read(stencil) - centre`, each with its weight.
  void add_squares(const Stencil& stencil, const Vector4d& weights,
                   const Vector4d& centre = Vector4d::Zero());

  /// Adds the weighted square of an `excess` that is positive. `slope` is that of the excess.
  void add_excess(const Stencil& stencil, double weight, double excess, const Vector4d& slope);

  const ControlPoints& points() const { return points_; }
  double value() const { return value_; }
  const ControlPoints& gradient() const { return gradient_; }

  /// The points after one step of Levenberg and Marquardt.
  ControlPoints stepped(double damping) const;

 private:
  static constexpr int size = ControlPoints::SizeAtCompileTime;
  using Curvature = Eigen::Matrix<double, size, size>;

  ControlPoints points_;
  double value_ = 0;
  ControlPoints gradient_ = ControlPoints::Zero();
  Curvature curvature_ = Curvature::Zero();  ///< Its lower triangle.
};

/// The local minimum near `guess` of the terms that `add_terms` adds.
SplineCost minimise(const ControlPoints& guess, const std::function<void(SplineCost&)>& add_terms);

}  // namespace eyas::quadrotor
