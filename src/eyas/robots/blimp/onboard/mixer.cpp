#include "eyas/robots/blimp/onboard/mixer.h"

#include <algorithm>
#include <limits>

#include "eyas/core/error.h"

namespace eyas::blimp {
namespace {

constexpr double servo_rate_radps = radians(160);

/// A force smaller than this share of full thrust is not worth turning for.
constexpr double negligible_thrust = 0.02;

}  // namespace

void Wiring::describe(Options& options) {
  options.add("inputs", inputs, "This and the rest of the wiring follow from the model");
  options.add("idle", idle, "Each input's command for no thrust");
  options.add("gain", gain, "What full thrust or one radian adds to it");
  options.add("lowest", lowest, "Its least command");
  options.add("highest", highest, "Its greatest");
  options.add("servo", servo, "The input that turns its fans, from 0, or -1", {-1, 1000});
  options.add("mixing", mixing, "Its thrust for going forward, going up and turning left");
}

void Wiring::check() const {
  const size_t count = inputs.size();
  bool fits = count > 0 && idle.size() == count && gain.size() == count && lowest.size() == count &&
              highest.size() == count && servo.size() == count &&
              mixing.size() == axis_count * count;
  for (size_t i = 0; fits && i < count; ++i)
    fits = lowest[i] <= highest[i] && servo[i] < int(count);
  if (!fits) throw InputError("the lists of onboard.wiring do not fit together");
}

Mixer::Mixer(Wiring wiring, double step_s)
    : wiring_(std::move(wiring)),
      greatest_turn_rad_(servo_rate_radps * step_s),
      angles_rad_(wiring_.inputs.size()) {
  wiring_.check();
}

std::vector<double> Mixer::mix(const Vector3d& action) {
  std::vector<double> values(angles_rad_.size());
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = Vector3d(&wiring_.mixing[axis_count * i]).dot(action);
  }
  for (int servo = 0; servo < int(values.size()); ++servo) vector_thrust(servo, values);
  return commands_of(std::move(values));
}

std::vector<double> Mixer::idle() const { return commands_of(angles_rad_); }

void Mixer::vector_thrust(int servo, std::vector<double>& values) {
  const auto fans = double(std::count(wiring_.servo.begin(), wiring_.servo.end(), servo));
  if (fans == 0) return;
  double along = 0;
  bool reversible = true;
  for (size_t i = 0; i < values.size(); ++i) {
    if (wiring_.servo[i] != servo) continue;
    along += values[i] / fans;
    reversible =
        reversible && wiring_.lowest[i] < wiring_.idle[i] && wiring_.idle[i] < wiring_.highest[i];
  }
  const double across = values[servo];

  double& angle_rad = angles_rad_[servo];
  if (std::hypot(along, across) > negligible_thrust) {
    const double wanted_rad = std::atan2(across, along);
    const double reversed_rad = wrap_angle(wanted_rad + pi);
    const auto within_reach = [&](double target_rad) {
      const double command = wiring_.idle[servo] + wiring_.gain[servo] * target_rad;
      return (std::clamp(command, wiring_.lowest[servo], wiring_.highest[servo]) -
              wiring_.idle[servo]) /
             wiring_.gain[servo];
    };
    // The way there, and what is out of reach counts many times over.
    const auto trouble = [&](double target_rad) {
      return std::abs(target_rad - angle_rad) +
             10 * std::abs(target_rad - within_reach(target_rad));
    };
    const bool reverses = reversible && trouble(reversed_rad) < trouble(wanted_rad);
    const double target_rad = within_reach(reverses ? reversed_rad : wanted_rad);
    angle_rad += std::clamp(target_rad - angle_rad, -greatest_turn_rad_, greatest_turn_rad_);
  }
  const double thrust = along * std::cos(angle_rad) + across * std::sin(angle_rad);
  for (size_t i = 0; i < values.size(); ++i) {
    if (wiring_.servo[i] == servo) values[i] += thrust - along;
  }
  values[servo] = angle_rad;
}

std::vector<double> Mixer::commands_of(std::vector<double> values) const {
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = std::clamp(wiring_.idle[i] + wiring_.gain[i] * values[i], wiring_.lowest[i],
                           wiring_.highest[i]);
  }
  return values;
}

}  // namespace eyas::blimp
