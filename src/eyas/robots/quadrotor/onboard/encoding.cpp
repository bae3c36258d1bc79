#include "eyas/robots/quadrotor/onboard/encoding.h"

#include <algorithm>

#include <Eigen/Cholesky>

namespace eyas::quadrotor {
namespace {

using FreePoints = Encoding::FreePoints;
constexpr int spans = Encoding::spans;

double look_into_turn(const BSpline& trajectory) {
  constexpr double share = 0.6;  // Of the way from the goal toward where the trajectory ends.
  const Vector3d end = trajectory.at(trajectory.duration_s()).position;
  // The added length keeps the heading steady when the trajectory is a stop.
  return share * std::atan2(end.y(), std::abs(end.x()) + 0.3);
}

BSpline join(const Course& course, const FreePoints& free) {
  const double span_s = Encoding::span_s * course.time_scale();
  Eigen::Matrix<double, 3, spans + 3> points;
  points << BSpline::control_points_at(course.start(), span_s), free;
  return {points, span_s};
}

/// The box that scales each free point into [-1, 1]. Centring it on straight flight leaves the
/// network only the obstacles to learn.
struct Boxes {
  FreePoints centres;
  FreePoints reach_m;

  explicit Boxes(const Course& course)
      : centres(Encoding::fit(course, path_along(course.decode(Course::straight_ahead())))) {
    // The last point can reach back to the robot.
    const double step_m = std::max(centres.col(spans - 1).norm(), 4.0) / spans;
    for (int i = 0; i < spans; ++i) reach_m.col(i).setConstant(step_m * (i + 1));
  }
};

constexpr int fit_samples = 2 * spans;

/// Takes positions at every half span to the free points that fit them best.
Eigen::Matrix<double, fit_samples, spans> free_from_samples() {
  Eigen::Matrix<double, spans, fit_samples> basis;
  for (int point = 0; point < spans; ++point) {
    Eigen::Matrix3Xd unit = Eigen::Matrix3Xd::Zero(3, spans + 3);
    unit(0, point + 3) = 1;
    const BSpline spline(unit, 2);
    for (int i = 0; i < fit_samples; ++i) basis(point, i) = spline.at(i + 1).position.x();
  }
  const Eigen::MatrixXd normal = basis.lazyProduct(basis.transpose());
  return normal.llt().solve(Eigen::MatrixXd(basis)).transpose();
}

/// Five numbers cannot follow every path, so Gauss-Newton fits them, and cares most for the start,
/// which is all that is flown before the next plan.
std::vector<float> fit_manoeuvre(const Course& course, const Path& path) {
  constexpr int samples = 6;
  constexpr int size = Manoeuvre<float>::size;
  using Numbers = Eigen::Matrix<float, size, 1>;
  using Errors = Eigen::Matrix<double, 3, samples>;

  // A trajectory is linear in the position and velocity at its end.
  const double horizon_s = course.horizon_s();
  const BSpline free = BSpline::smoothest(course.start(), {}, horizon_s);
  const BSpline unit = BSpline::smoothest({}, {Vector3d::UnitX(), Vector3d::UnitY()}, horizon_s);
  Errors wanted;
  Eigen::Matrix<double, 2, samples> of_ending;
  for (int i = 0; i < samples; ++i) {
    const double share = double(i + 1) / samples;
    const double time_s = share * horizon_s;
    wanted.col(i) = (path(time_s) - free.at(time_s).position) / (share * share);
    of_ending.col(i) = unit.at(time_s).position.head<2>() / (share * share);
  }
  const auto errors = [&](const Numbers& x) -> Errors {
    const auto end = course.ending<float>({x[0], x[1], x[2], x[3], x[4]});
    return Eigen::Matrix<float, 3, 2>(end.data()).cast<double>().lazyProduct(of_ending) - wanted;
  };

  constexpr float nudge = 0.01F;
  constexpr double damping = 0.3;
  Numbers numbers(Course::straight_ahead().data());
  for (int iteration = 0; iteration < 8; ++iteration) {
    const Errors error = errors(numbers);
    Eigen::Matrix<double, size, 3 * samples> slopes;
    for (int i = 0; i < size; ++i) {
      slopes.row(i) = (errors(numbers + nudge * Numbers::Unit(i)) - error).reshaped() / nudge;
      const bool held_at_limit =
          std::abs(numbers[i]) >= 1 && numbers[i] * slopes.row(i).dot(error.reshaped()) < 0;
      if (held_at_limit) slopes.row(i).setZero();
    }
    Eigen::MatrixXd normal = slopes.lazyProduct(slopes.transpose());
    normal.diagonal().array() += damping;
    const Eigen::MatrixXd step =
        normal.llt().solve(Eigen::MatrixXd(slopes.lazyProduct(error.reshaped())));
    numbers = (numbers - step.cast<float>()).cwiseMax(-1).cwiseMin(1);
  }
  return {numbers.begin(), numbers.end()};
}

}  // namespace

Path path_along(BSpline trajectory) {
  return [trajectory = std::move(trajectory)](double time_s) -> Vector3d {
    const Motion motion = trajectory.at(time_s);
    return motion.position + std::max(0.0, time_s - trajectory.duration_s()) * motion.velocity;
  };
}

FreePoints Encoding::fit(const Course& course, const Path& path) {
  static const auto weights = free_from_samples();
  const BSpline fixed = join(course, FreePoints::Zero());
  Eigen::Matrix<double, 3, fit_samples> rest;
  for (int i = 0; i < fit_samples; ++i) {
    const double time_s = fixed.duration_s() * (i + 1) / fit_samples;
    rest.col(i) = path(time_s) - fixed.at(time_s).position;
  }
  return rest.lazyProduct(weights);
}

Encoding::Encoding(const std::string& name)
    : spline_(name != "manoeuvre"), heading_(name == "spline-yaw") {}

int Encoding::size() const { return spline_ ? 3 * spans + int(heading_) : Manoeuvre<float>::size; }

std::vector<float> Encoding::neutral() const {
  return spline_ ? std::vector<float>(size()) : Course::straight_ahead();
}

BSpline Encoding::trajectory(const Course& course, const std::vector<float>& action) const {
  if (!spline_) return course.decode(action);
  if (int(action.size()) != size()) {
    throw InputError("an action has " + std::to_string(action.size()) + " numbers instead of " +
                     std::to_string(size()));
  }
  const Boxes boxes(course);
  const FreePoints scaled = Eigen::Matrix<float, 3, spans>(action.data()).cast<double>();
  return join(course, boxes.centres + scaled.cwiseMax(-1).cwiseMin(1).cwiseProduct(boxes.reach_m));
}

double Encoding::heading_rad(const BSpline& trajectory, const std::vector<float>& action) const {
  return heading_ ? widest_heading_rad * std::clamp(action.back(), -1.F, 1.F)
                  : look_into_turn(trajectory);
}

std::vector<float> Encoding::encode(const Course& course, const Path& path,
                                    std::optional<double> heading_rad) const {
  if (!spline_) return fit_manoeuvre(course, path);
  const Boxes boxes(course);
  const FreePoints free = fit(course, path);
  const FreePoints scaled = (free - boxes.centres).cwiseQuotient(boxes.reach_m);
  std::vector<float> action(scaled.data(), scaled.data() + scaled.size());
  if (heading_) {
    const double aside_rad = heading_rad.value_or(look_into_turn(join(course, free)));
    action.push_back(float(aside_rad / widest_heading_rad));
  }
  for (float& number : action) number = std::clamp(number, -1.F, 1.F);
  return action;
}

}  // namespace eyas::quadrotor
