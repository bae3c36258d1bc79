#pragma once

#include <vector>

#include "eyas/robots/quadrotor/controller.h"

namespace eyas::quadrotor {

/// What happens when the set-point jumps from a hover at the origin.
struct StepResponse {
  static constexpr double step_s = 1.0 / 240;

  Vector3d target_m;
  std::vector<Vector3d> positions_m;  ///< One for each step of time.

  /// `real` is flown by a controller that takes it for `believed`.
  static StepResponse of(const Airframe& believed, const Airframe& real, const Gains& gains,
                         const Vector3d& target_m);

  /// As a share of the jump, on the worst axis.
  double overshoot() const;

  /// Until it stays within 2% of the jump on every axis. The whole time, if it never does.
  double settling_s() const;
};

/// Finds the gain at which each loop just oscillates, the velocity loop first and then the position
/// loop around it, and applies Ziegler and Nichols' rules. The attitude gains stay as in `given`.
Gains ziegler_nichols(const Airframe& airframe, const Gains& given);

/// Lowers the time-weighted error, overshoot and settling time of large and small steps, also for
/// an airframe that is somewhat heavier and slower than believed.
Gains refine(const Airframe& airframe, const Gains& start);

}  // namespace eyas::quadrotor
