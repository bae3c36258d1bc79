#include "eyas/robots/quadrotor/onboard/node/odometry_history.h"

#include <algorithm>

namespace eyas::quadrotor {

bool OdometryHistory::jumps_to(const Odometry& odometry) const {
  constexpr double slack_m = 1;
  if (empty()) return false;
  const Odometry& last = readings_.back();
  if (odometry.stamp < last.stamp - timeout_) return true;
  const double speed_mps = std::max(last.velocity_world.norm(), odometry.velocity_world.norm());
  return (odometry.position_world - last.position_world).norm() >
         slack_m + speed_mps * std::abs(to_seconds(odometry.stamp - last.stamp));
}

void OdometryHistory::add(const Odometry& odometry) {
  if (!empty() && odometry.stamp <= readings_.back().stamp) return;
  readings_.push_back(odometry);
  while (readings_.front().stamp < odometry.stamp - 2 * timeout_) readings_.pop_front();
}

Odometry OdometryHistory::at(Nanoseconds time) const {
  const auto after = std::find_if(readings_.begin(), readings_.end(),
                                  [&](const Odometry& reading) { return reading.stamp > time; });
  Odometry odometry = after == readings_.begin() ? *after : after[-1];
  if (std::abs(time - odometry.stamp) > timeout_) return odometry;
  const double elapsed_s = to_seconds(time - odometry.stamp);
  if (after == readings_.begin() || after == readings_.end()) {
    const Vector3d turn = elapsed_s * odometry.rates_body;
    odometry.position_world += elapsed_s * odometry.velocity_world;
    odometry.world_from_body *= Quaterniond(Eigen::AngleAxisd(turn.norm(), turn.normalized()));
  } else {
    const double share = elapsed_s / to_seconds(after->stamp - odometry.stamp);
    odometry.position_world += share * (after->position_world - odometry.position_world);
    odometry.velocity_world += share * (after->velocity_world - odometry.velocity_world);
    odometry.world_from_body = odometry.world_from_body.slerp(share, after->world_from_body);
  }
  odometry.stamp = time;
  return odometry;
}

}  // namespace eyas::quadrotor
