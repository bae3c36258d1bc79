#pragma once

#include <optional>

#include "eyas/core/options.h"
#include "eyas/robots/quadrotor/experts/spline_cost.h"

// The terms that a plan minimises. Each control point costs 1 for each metre that it has still to
// go, and the weights are relative to that.

namespace eyas::quadrotor {

struct FlightWeights {
  double margin_m = 0.55;
  double nearness_weight = 30;
  double jerk_weight = 0.003;

  void describe(Options& options);
};

/// Smoothness, clearance, the limits of speed and acceleration, and progress toward `target`.
void add_flight_terms(const Problem& problem, const FlightWeights& weights, const Vector3d& target,
                      SplineCost& cost);

struct PerceptionOptions {
  double path_weight = 10;
  double landmark_weight = 10;
  double margin_deg = 15;

  void describe(Options& options);
};

/// What a level camera that looks along the yaw should keep in view.
struct Sight {
  PerceptionOptions options;
  Eigen::Vector2d half_view_rad;  ///< Across, and up or down.
  std::optional<Vector3d> landmark;
};

/// How far the next second of the path, and the landmark, fall outside the view.
void add_sight_terms(const Problem& problem, const Sight& sight, SplineCost& cost);

}  // namespace eyas::quadrotor
