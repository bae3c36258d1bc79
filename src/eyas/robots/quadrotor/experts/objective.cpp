#include "eyas/robots/quadrotor/experts/objective.h"

#include <algorithm>

#include "eyas/robots/quadrotor/onboard/landmarks.h"

namespace eyas::quadrotor {
namespace {

constexpr int spans = Problem::spans;

Vector4d without_yaw(const Vector3d& vector) { return {vector.x(), vector.y(), vector.z(), 0}; }

void add_limit(const Stencil& stencil, double limit, double weight, SplineCost& cost) {
  const Vector3d value = cost.read(stencil).head<3>();
  const double size = value.norm();
  if (size <= limit) return;
  const Vector4d along = without_yaw(value / size);
  const Eigen::Matrix4d radial = along * along.transpose();
  const Eigen::Matrix4d spatial = Vector4d(1, 1, 1, 0).asDiagonal();
  const double excess = size - limit;
  cost.add(stencil, weight * excess * excess, 2 * weight * excess * along,
           2 * weight * (radial + excess / size * (spatial - radial)));
}

/// The distance to `target`, rounded off near it.
void add_progress(const Stencil& point, const Vector3d& target, SplineCost& cost) {
  constexpr double rounding_m = 0.5;
  const Vector3d offset = cost.read(point).head<3>() - target;
  const double distance_m = std::sqrt(offset.squaredNorm() + rounding_m * rounding_m);
  cost.add(point, distance_m, without_yaw(offset / distance_m),
           (Vector4d(1, 1, 1, 0) / distance_m).asDiagonal());
}

void add_clearance(const Problem& problem, const FlightWeights& weights, SplineCost& cost) {
  constexpr double spacing_m = 0.25;
  constexpr double touch_weight = 400;
  const int per_span = int(std::ceil(problem.speed_mps * Problem::span_s / spacing_m));
  for (int i = 1; i <= spans * per_span; ++i) {
    const Stencil point = Stencil::at(double(i) / per_span);
    const Clearance clearance = problem.surroundings.at(cost.read(point).head<3>());
    const Vector4d slope = without_yaw(-clearance.gradient);
    cost.add_excess(point, weights.nearness_weight,
                    problem.radius_m + weights.margin_m - clearance.distance_m, slope);
    cost.add_excess(point, touch_weight, problem.tight_m() - clearance.distance_m, slope);
  }
}

/// Adds how far a point is beyond one side of the view. `stencil` reads the yaw of the camera, and
/// a vector that with `offset` leads from the camera to the point.
void add_outside(const Stencil& stencil, const Vector3d& offset, const Vector3d& normal_body,
                 double weight, SplineCost& cost) {
  const Vector4d reading = cost.read(stencil);
  const Vector3d point = reading.head<3>() + offset;
  const Vector3d normal = Eigen::AngleAxisd(reading.w(), Vector3d::UnitZ()) * normal_body;
  cost.add_excess(stencil, weight, normal.dot(point),
                  {normal.x(), normal.y(), normal.z(), normal.cross(point).z()});
}

}  // namespace

void FlightWeights::describe(Options& options) {
  options.add("margin_m", margin_m, "The gap below which obstacles cost", {0.15, 0.9});
  options.add("nearness_weight", nearness_weight, "Of the squared shortfall", {0, 1e4});
  options.add("jerk_weight", jerk_weight, "Of squared jerk", {1e-5, 1});
}

void PerceptionOptions::describe(Options& options) {
  options.add("path_weight", path_weight, "Of the next second's path leaving the view", {0, 1e3});
  options.add("landmark_weight", landmark_weight, "Of a landmark leaving it", {0, 1e3});
  options.add("margin_deg", margin_deg, "How far inside its edges they are kept", {0, 75});
}

void add_flight_terms(const Problem& problem, const FlightWeights& weights, const Vector3d& target,
                      SplineCost& cost) {
  constexpr double speed_limit_weight = 8;
  constexpr double acceleration_limit_weight = 0.5;
  // Climbing costs more than swerving, since the camera sees less above and below.
  const Vector4d jerk_weights = weights.jerk_weight * Vector4d(1, 1, 2, 0.1);
  const Vector4d acceleration_weights(0.02, 0.02, 0.05, 0.01);
  const Vector4d velocity_weights(0, 0, 0.05, 0.02);
  for (int last = 3; last < spans + 3; ++last) {
    const Stencil velocity = Stencil::derivative(1, last);
    const Stencil acceleration = Stencil::derivative(2, last);
    cost.add_squares(Stencil::derivative(3, last), jerk_weights);
    cost.add_squares(acceleration, acceleration_weights);
    cost.add_squares(velocity, velocity_weights);
    add_limit(acceleration, problem.acceleration_mps2, acceleration_limit_weight, cost);
    add_limit(velocity, problem.speed_mps, speed_limit_weight, cost);
    add_progress(Stencil::derivative(0, last), target, cost);
  }
  add_clearance(problem, weights, cost);
}

void add_sight_terms(const Problem& problem, const Sight& sight, SplineCost& cost) {
  constexpr double centring_share = 0.03;
  const Eigen::Array2d half_rad =
      (sight.half_view_rad.array() - radians(sight.options.margin_deg)).max(0);
  const Eigen::Array2d sine = half_rad.sin();
  const Eigen::Array2d cosine = half_rad.cos();
  const Vector3d onward = problem.goal - problem.start.position;

  // Each weight is over a squared distance, so that the terms are about squared angles.
  for (int knot = 1; knot + 2 <= spans; ++knot) {
    Stencil from_camera = Stencil::at(knot);
    from_camera.weights.topRows<3>() *= -1;
    for (const int lead : {2, 4}) {
      if (knot + lead > spans) continue;
      const Stencil there = Stencil::at(knot + lead);
      Stencil ahead = from_camera;
      ahead.weights.topRows<3>() += there.weights.topRows<3>();
      ahead.end = there.end;
      const double lead_m = lead * Problem::span_s * problem.speed_mps;
      const double weight = sight.options.path_weight / (lead_m * lead_m);
      for (const double side : {-1, 1}) {
        add_outside(ahead, Vector3d::Zero(), {-sine[0], side * cosine[0], 0}, weight, cost);
        add_outside(ahead, Vector3d::Zero(), {-sine[1], 0, side * cosine[1]}, weight, cost);
        add_outside(ahead, Vector3d::Zero(), {0, side, 0}, centring_share * weight, cost);
      }
    }

    // Where coasting would have passed the landmark, it is let go, or it would hold the robot back.
    if (!sight.landmark) continue;
    const Vector3d offset = *sight.landmark - problem.start.position -
                            (knot - 1) * Problem::span_s * problem.start.velocity;
    if (!Landmarks::is_ahead(offset, onward)) continue;
    const double weight = sight.options.landmark_weight / (offset.squaredNorm() + 1);
    for (const double side : {-1, 1}) {
      add_outside(from_camera, *sight.landmark, {-sine[0], side * cosine[0], 0}, weight, cost);
    }
  }
}

}  // namespace eyas::quadrotor
