#include "eyas/robots/quadrotor/onboard/watchdog.h"

#include <algorithm>
#include <limits>

namespace eyas::quadrotor {
namespace {

/// One bad window may be a jump in localisation. Two in a row are a wrong frame, which hovering
/// would hide but not mend, so the fault then stays.
constexpr int windows_to_fault = 2;

}  // namespace

const char* explain(Fault fault) {
  switch (fault) {
    case Fault::none:
      break;
    case Fault::invalid_odometry:
      return "odometry is not finite, or its orientation is not a unit quaternion";
    case Fault::stale_odometry:
      return "odometry is stale";
    case Fault::velocity_disagrees:
      return "odometry's velocity disagrees with its positions: is it in the other frame?";
    case Fault::empty_depth:
      return "the depth image has no valid pixel";
    case Fault::stale_depth:
      return "the depth image is stale";
  }
  return "";
}

void Watchdog::cross_check(const Odometry& odometry) {
  constexpr double window_s = 0.3;
  const bool continuous = previous_ && odometry.stamp >= previous_->stamp &&
                          !is_stale(odometry.stamp, previous_->stamp);
  if (continuous) {
    integral_m_ += (odometry.velocity_world + previous_->velocity_world) / 2 *
                   to_seconds(odometry.stamp - previous_->stamp);
  }
  previous_ = odometry;
  if (continuous) {
    if (to_seconds(odometry.stamp - window_start_.stamp) < window_s) return;
    const Vector3d moved_m = odometry.position_world - window_start_.position_world;
    const bool disagrees = (moved_m - integral_m_).norm() > 0.06 + 0.3 * moved_m.norm();
    disagreeing_windows_ = disagrees ? disagreeing_windows_ + 1 : 0;
  }
  window_start_ = odometry;
  integral_m_.setZero();
}

Fault Watchdog::check(Nanoseconds now, const Odometry& odometry) {
  if (!odometry.is_valid()) return Fault::invalid_odometry;
  if (is_stale(now, odometry.stamp)) return Fault::stale_odometry;
  if (disagreeing_windows_ < windows_to_fault) cross_check(odometry);
  return disagreeing_windows_ < windows_to_fault ? Fault::none : Fault::velocity_disagrees;
}

Fault Watchdog::check(Nanoseconds now, const DepthFrame& frame) const {
  const std::vector<float>& metres = frame.image.metres;
  const bool any_reading = std::any_of(metres.begin(), metres.end(), [](float depth) {
    return depth > 0 || depth == -std::numeric_limits<float>::infinity();
  });
  if (!any_reading || int(metres.size()) != frame.camera.pixel_count()) return Fault::empty_depth;
  if (!frame.world_from_optical.matrix().allFinite()) return Fault::invalid_odometry;
  return is_stale(now, frame.stamp) ? Fault::stale_depth : Fault::none;
}

}  // namespace eyas::quadrotor
