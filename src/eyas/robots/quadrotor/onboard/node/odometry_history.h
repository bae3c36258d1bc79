#pragma once

#include <deque>

#include "eyas/robots/quadrotor/onboard/sensors.h"

namespace eyas::quadrotor {

/// The latest odometry, which places an image that was taken between two readings.
class OdometryHistory {
 public:
  explicit OdometryHistory(double timeout_s) : timeout_(to_nanoseconds(timeout_s)) {}

  bool empty() const { return readings_.empty(); }
  void clear() { readings_.clear(); }

  /// Whether `odometry` is further from the last reading, in place or back in time, than a robot
  /// can have come. Its frame is then no longer the same.
  bool jumps_to(const Odometry& odometry) const;

  /// Leaves out one that is older than the last.
  void add(const Odometry& odometry);

  /// Interpolated, or carried on by its velocities for up to the timeout. Beyond that it is the
  /// nearest reading, whose stamp shows it to be stale.
  Odometry at(Nanoseconds time) const;

 private:
  Nanoseconds timeout_;
  std::deque<Odometry> readings_;
};

}  // namespace eyas::quadrotor
