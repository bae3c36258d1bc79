#include "eyas/robots/blimp/onboard/estimator.h"

namespace eyas::blimp {

void Estimator::add(Nanoseconds stamp, const Pose& pose) {
  constexpr double time_constant_s = 0.05;
  constexpr double longest_gap_s = 2;
  const double norm = pose.world_from_body.norm();
  if (!pose.position_world.allFinite() || !(std::abs(norm - 1) < 0.1) || stamp == stamp_) return;

  Vector measured;
  measured << pose.position_world,
      Pose{pose.position_world, pose.world_from_body.normalized()}.yaw_rad();
  const double gap_s = to_seconds(stamp - stamp_.value_or(stamp));
  if (gap_s > 0 && gap_s < longest_gap_s) {
    const Vector expected = value_at(stamp);
    Vector surprise = measured - expected;
    surprise.w() = wrap_angle(surprise.w());
    const double kept = std::exp(-gap_s / time_constant_s);
    value_ = expected + (1 - kept * kept) * surprise;
    rate_ += (1 - kept) * (1 - kept) / gap_s * surprise;
  } else {
    value_ = measured;
    rate_.setZero();
  }
  stamp_ = stamp;
}

}  // namespace eyas::blimp
