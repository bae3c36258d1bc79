#pragma once

#include <optional>

#include "eyas/robots/quadrotor/onboard/sensors.h"

namespace eyas::quadrotor {

/// A reason not to trust the sensors.
enum class Fault {
  none,
  invalid_odometry,
  stale_odometry,
  velocity_disagrees,
  empty_depth,
  stale_depth,
};

const char* explain(Fault fault);

/// Looks for faults in the streams of odometry and depth.
class Watchdog {
 public:
  explicit Watchdog(double timeout_s) : timeout_(to_nanoseconds(timeout_s)) {}

  Fault check(Nanoseconds now, const Odometry& odometry);
  Fault check(Nanoseconds now, const DepthFrame& frame) const;

 private:
  bool is_stale(Nanoseconds now, Nanoseconds stamp) const {
    return std::abs(now - stamp) > timeout_;
  }

  /// Compares the integral of velocity with the change in position, over short windows.
  void cross_check(const Odometry& odometry);

  Nanoseconds timeout_;
  std::optional<Odometry> previous_;
  Odometry window_start_;
  Vector3d integral_m_ = Vector3d::Zero();
  int disagreeing_windows_ = 0;
};

}  // namespace eyas::quadrotor
