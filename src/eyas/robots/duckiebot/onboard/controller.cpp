#include "eyas/robots/duckiebot/onboard/controller.h"

#include <algorithm>

namespace eyas::duckiebot {
namespace {

Wheels steer_stock(const LanePose& lane, const Motors& motors, double speed_mps) {
  constexpr double offset_gain = 6;
  constexpr double heading_gain = 5;
  const double v_mps = motors.wheels_for({speed_mps, 0}).car_command().v_mps;
  return Wheels::from_car_command({v_mps, -offset_gain * lane.d_m - heading_gain * lane.phi_rad});
}

}  // namespace

void Controller::describe(Options& options) {
  options.add_choice("kind", kind, "Pursuit through the motors' delay, or Duckietown's own gains",
                     {"pursuit", "stock"});
  options.add("lookahead_m", lookahead_m, "How far ahead pursuit aims, at rest", {0.02, 0.5});
  options.add("lookahead_s", lookahead_s, "And how much further with speed", {0, 2});
  options.add("lead", lead, "How hard it drives against the lag in turning", {0, 10});
}

Wheels Controller::steer(const LanePose& lane, const Drivetrain& forecast, const Motors& motors,
                         double speed_mps) const {
  if (kind == "stock") return steer_stock(lane, motors, speed_mps);
  const Pose& pose = forecast.pose();
  const Twist& twist = forecast.twist();
  const double reach_m = lookahead_m + lookahead_s * std::abs(twist.v_mps);
  const Vector2d aim = pose.local(lane.centre_at(pose.position_m.norm() + reach_m).position_m);
  const double curvature_per_m = 2 * aim.y() / std::max(aim.squaredNorm(), reach_m * reach_m / 4);
  const double omega_radps = curvature_per_m * std::max(twist.v_mps, speed_mps / 2);
  return motors.wheels_for({speed_mps, omega_radps + lead * (omega_radps - twist.omega_radps)});
}

}  // namespace eyas::duckiebot
