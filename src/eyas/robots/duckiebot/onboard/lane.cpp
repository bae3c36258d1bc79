#include "eyas/robots/duckiebot/onboard/lane.h"

#include <algorithm>
#include <cmath>

#include "eyas/core/error.h"

namespace eyas::duckiebot {
namespace {

/// What an output of 1 stands for. The loss weighs an error in each by the inverse.
constexpr std::array<double, LanePose::action_size> scales{0.2, 1.8, 4, 4};

Vector2d rotated(const Vector2d& vector, double angle_rad) {
  const double cosine = std::cos(angle_rad);
  const double sine = std::sin(angle_rad);
  return {cosine * vector.x() - sine * vector.y(), sine * vector.x() + cosine * vector.y()};
}

}  // namespace

Vector2d Pose::operator*(const Vector2d& point_m) const {
  return position_m + rotated(point_m, yaw_rad);
}

Vector2d Pose::local(const Vector2d& point_m) const {
  return rotated(point_m - position_m, -yaw_rad);
}

Pose Pose::after_arc(double length_m, double turn_rad) const {
  const double half_rad = turn_rad / 2;
  const double chord_m = half_rad == 0 ? length_m : length_m * std::sin(half_rad) / half_rad;
  return {position_m + rotated({chord_m, 0}, yaw_rad + half_rad), yaw_rad + turn_rad};
}

std::vector<float> LanePose::encode() const {
  std::vector<float> action;
  for (const double value : {d_m, phi_rad, bends_rad[0], bends_rad[1]}) {
    action.push_back(float(std::clamp(value / scales[action.size()], -1.0, 1.0)));
  }
  return action;
}

LanePose LanePose::decode(const std::vector<float>& action) {
  if (action.size() != scales.size()) throw InputError("the policy's output is not a lane pose");
  const auto value = [&](int i) { return scales[i] * std::clamp(action[i], -1.F, 1.F); };
  return {value(0), value(1), {value(2), value(3)}};
}

Pose LanePose::centre_at(double along_m) const {
  const double first_m = std::min(along_m, stretch_m);
  const double rest_m = along_m - first_m;
  return Pose{rotated({0, -d_m}, -phi_rad), -phi_rad}
      .after_arc(first_m, bends_rad[0] * first_m / stretch_m)
      .after_arc(rest_m, bends_rad[1] * rest_m / stretch_m);
}

}  // namespace eyas::duckiebot
