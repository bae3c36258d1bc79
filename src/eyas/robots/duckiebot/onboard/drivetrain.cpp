#include "eyas/robots/duckiebot/onboard/drivetrain.h"

#include <algorithm>

namespace eyas::duckiebot {
namespace {

// The stock kinematics: a motor constant of 27, wheels of 3.18 cm radius, 10 cm between them.
constexpr double speed_per_duty_mps = 27 * 0.0318;
constexpr double half_baseline_m = 0.05;

/// Moves `value` toward `target` as a first-order lag does, and returns its integral meanwhile.
double relax(double& value, double target, double lag_s, double duration_s) {
  const double change = (value - target) * std::expm1(-duration_s / lag_s);
  value += change;
  return target * duration_s - lag_s * change;
}

}  // namespace

Twist Wheels::car_command() const {
  return {speed_per_duty_mps * (right + left) / 2,
          speed_per_duty_mps * (right - left) / (2 * half_baseline_m)};
}

Wheels Wheels::from_car_command(const Twist& command) {
  const auto duty = [&](double side) {
    const double speed_mps = command.v_mps + side * half_baseline_m * command.omega_radps;
    return std::clamp(speed_mps / speed_per_duty_mps, -1.0, 1.0);
  };
  return {duty(-1), duty(1)};
}

void Motors::describe(Options& options) {
  options.add("top_speed_mps", top_speed_mps, "With both motors at full duty", {0.1, 2});
  options.add("top_turn_radps", top_turn_radps, "With them opposed", {1, 30});
  options.add("speed_lag_s", speed_lag_s, "The time constant of speed", {0.01, 2});
  options.add("turn_lag_s", turn_lag_s, "And of turning", {0.01, 2});
  options.add("delay_s", delay_s, "From a frame to the motors' response", {0, 1});
}

Twist Motors::steady(const Wheels& wheels) const {
  return {top_speed_mps * (wheels.right + wheels.left) / 2,
          top_turn_radps * (wheels.right - wheels.left) / 2};
}

Wheels Motors::wheels_for(const Twist& twist) const {
  const double turn = std::clamp(twist.omega_radps / top_turn_radps, -1.0, 1.0);
  const double room = 1 - std::abs(turn);
  const double drive = std::clamp(twist.v_mps / top_speed_mps, -room, room);
  return {drive - turn, drive + turn};
}

void Drivetrain::send(const Wheels& wheels) {
  pending_.emplace_back(now_ + to_nanoseconds(motors_.delay_s), wheels);
}

void Drivetrain::advance_to(Nanoseconds time) {
  for (; !pending_.empty() && pending_.front().first <= time; pending_.pop_front()) {
    coast_to(pending_.front().first);
    target_ = motors_.steady(pending_.front().second);
  }
  coast_to(time);
}

Drivetrain Drivetrain::forecast() const {
  Drivetrain later = *this;
  later.pose_ = {};
  later.advance_to(now_ + to_nanoseconds(motors_.delay_s));
  return later;
}

void Drivetrain::coast_to(Nanoseconds time) {
  const double duration_s = to_seconds(time - now_);
  pose_ = pose_.after_arc(
      relax(twist_.v_mps, target_.v_mps, motors_.speed_lag_s, duration_s),
      relax(twist_.omega_radps, target_.omega_radps, motors_.turn_lag_s, duration_s));
  now_ = time;
}

}  // namespace eyas::duckiebot
