#include "eyas/robots/quadrotor/ros/planned_spline.h"

#include "eyas/core/range.h"

namespace eyas::quadrotor {

PlannedSpline::PlannedSpline(const BsplineMessage& message) : start_(message.start_time) {
  const int degree = message.order;
  const std::vector<double>& knots = message.knots;
  if (degree < 3 || degree > 7 || std::ssize(message.pos_pts) <= degree ||
      knots.size() != message.pos_pts.size() + degree + 1) {
    throw InputError("a spline needs an order of 3 to 7, and order + 1 more knots than points");
  }
  const auto out_of_order = [](double a, double b) { return !Range{0, 1e4}.contains(b - a); };
  Curve position{degree, knots};
  for (const msg::Point& point : message.pos_pts) position.points.push_back(point.vector());
  if (std::ranges::adjacent_find(knots, out_of_order) != knots.end() ||
      position.duration_s() == 0 ||
      !std::ranges::all_of(position.points, [](const Vector3d& p) { return p.allFinite(); })) {
    throw InputError("the spline's knots do not rise, or it is not finite");
  }
  curves_ = {position};
  while (curves_.size() < 4) curves_.push_back(curves_.back().derivative());

  Eigen::Matrix3Xd yaws = Eigen::Matrix3Xd::Zero(3, std::ssize(message.yaw_pts));
  yaws.row(0) = Eigen::RowVectorXd::Map(message.yaw_pts.data(), yaws.cols());
  if (yaws.cols() >= 4 && yaws.allFinite() && message.yaw_dt > 0 && message.yaw_dt < 1e4) {
    yaw_.emplace(yaws, message.yaw_dt);
  }
}

Nanoseconds PlannedSpline::end() const { return start_ + to_nanoseconds(curves_[0].duration_s()); }

Motion PlannedSpline::at(Nanoseconds time) const {
  const double time_s = to_seconds(time - start_);
  if (time > end()) return {curves_[0].at(time_s)};
  return {curves_[0].at(time_s), curves_[1].at(time_s), curves_[2].at(time_s),
          curves_[3].at(time_s)};
}

std::optional<double> PlannedSpline::yaw_rad(Nanoseconds time) const {
  if (yaw_) return yaw_->at(to_seconds(time - start_)).position.x();
  const Vector3d ahead = at(time + to_nanoseconds(1)).position - at(time).position;
  return ahead.head<2>().norm() > 0.1 ? std::optional(azimuth(ahead)) : std::nullopt;
}

/// De Boor's algorithm.
Vector3d PlannedSpline::Curve::at(double time_s) const {
  const double u = knots[degree] + std::clamp(time_s, 0.0, duration_s());
  const auto first = knots.begin() + degree + 1;
  const auto offset = std::upper_bound(first, knots.begin() + std::ssize(points), u) - first;
  std::vector<Vector3d> blend(points.begin() + offset, points.begin() + offset + degree + 1);
  for (int round = 1; round <= degree; ++round) {
    for (int i = degree; i >= round; --i) {
      const double low = knots[offset + i];
      const double width = knots[offset + i + degree + 1 - round] - low;
      blend[i] = blend[i - 1] + (width > 0 ? (u - low) / width : 0) * (blend[i] - blend[i - 1]);
    }
  }
  return blend[degree];
}

PlannedSpline::Curve PlannedSpline::Curve::derivative() const {
  Curve slope{degree - 1, {knots.begin() + 1, knots.end() - 1}};
  for (size_t i = 1; i < points.size(); ++i) {
    const double width = knots[i + degree] - knots[i];
    slope.points.emplace_back((width > 0 ? degree / width : 0) * (points[i] - points[i - 1]));
  }
  return slope;
}

}  // namespace eyas::quadrotor
