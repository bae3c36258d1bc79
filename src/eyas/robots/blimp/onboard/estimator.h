#pragma once

#include <optional>

#include "eyas/core/frames.h"
#include "eyas/core/time.h"

namespace eyas::blimp {

/// Of the point whose motion was logged.
struct Pose {
  Vector3d position_world = Vector3d::Zero();
  Quaterniond world_from_body = Quaterniond::Identity();

  double yaw_rad() const { return azimuth(world_from_body * Vector3d::UnitX()); }
};

/// Position, heading and their rates from poses alone, by a critically damped alpha-beta filter.
/// A reported velocity is not used, so its frame cannot be mistaken.
class Estimator {
 public:
  /// x, y, z and yaw.
  using Vector = Eigen::Vector4d;

  /// A pose that is not finite is passed over. One older than the last, or far later, starts
  /// afresh.
  void add(Nanoseconds stamp, const Pose& pose);

  /// Of the latest pose, if there has been one.
  std::optional<Nanoseconds> stamp() const { return stamp_; }

  Vector value_at(Nanoseconds time) const {
    return value_ + to_seconds(time - stamp_.value_or(time)) * rate_;
  }
  const Vector& rate() const { return rate_; }

 private:
  std::optional<Nanoseconds> stamp_;
  Vector value_ = Vector::Zero();
  Vector rate_ = Vector::Zero();
};

}  // namespace eyas::blimp
