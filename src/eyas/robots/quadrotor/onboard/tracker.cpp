#include "eyas/robots/quadrotor/onboard/tracker.h"

#include <algorithm>

#include "eyas/robots/quadrotor/onboard/course.h"

namespace eyas::quadrotor {
namespace {

constexpr double shortest_turn_s = 0.7;
constexpr double turn_rate_radps = 1.6;

}  // namespace

Tracker::Tracker(Nanoseconds now, const Setpoint& setpoint)
    : start_(now),
      trajectory_(Course::brake(setpoint.motion)),
      yaw_rad_(setpoint.yaw_rad),
      yaw_rate_radps_(setpoint.yaw_rate_radps),
      turn_s_(shortest_turn_s) {}

void Tracker::follow(Nanoseconds now, BSpline trajectory, double yaw_rad) {
  const Setpoint current = at(now);
  start_ = now;
  trajectory_ = std::move(trajectory);
  yaw_rad_ = current.yaw_rad;
  yaw_rate_radps_ = current.yaw_rate_radps;
  turn_rad_ = wrap_angle(yaw_rad - yaw_rad_);
  turn_s_ = std::max(shortest_turn_s, std::abs(turn_rad_) / turn_rate_radps);
}

Setpoint Tracker::at(Nanoseconds time) const {
  const double elapsed_s = to_seconds(time - start_);
  Motion motion = trajectory_.at(elapsed_s);
  if (elapsed_s > trajectory_.duration_s()) motion = {motion.position};

  const double u = std::clamp(elapsed_s / turn_s_, 0.0, 1.0);
  const double coast_rad = yaw_rate_radps_ * turn_s_;
  return {motion, yaw_rad_ + turn_rad_ * u * u * (3 - 2 * u) + coast_rad * u * (1 - u) * (1 - u),
          (turn_rad_ * 6 * u + coast_rad * (1 - 3 * u)) * (1 - u) / turn_s_};
}

}  // namespace eyas::quadrotor
