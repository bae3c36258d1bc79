#include "eyas/robots/quadrotor/onboard/detour.h"

#include <algorithm>
#include <array>

namespace eyas::quadrotor {
namespace {

constexpr double progress_m = 0.25;
constexpr double reached_m = 1.1;

/// Where each attempt goes: toward the roomier side if positive.
struct Attempt {
  double aside_rad;
  double length_m;
};
constexpr std::array<Attempt, 4> attempts{
    {{radians(80), 2.6}, {radians(-90), 3.4}, {radians(115), 4}, {radians(-115), 4}}};

/// 1 if the left half of the view is the roomier, and otherwise -1.
double roomier_side(const View& view) {
  const int64_t height = view.picture().shape()[1];
  const int64_t width = view.picture().shape()[2];
  const auto* cells = view.picture().data<uint8_t>();
  constexpr int unknown_nearness = 128;
  int64_t left_less_right = 0;
  for (int64_t cell = height / 3 * width; cell < 2 * height / 3 * width; ++cell) {
    const int nearness = cells[cell] == 0 ? unknown_nearness : cells[cell];
    left_less_right += cell % width < width / 2 ? nearness : -nearness;
  }
  return left_less_right <= 0 ? 1 : -1;
}

}  // namespace

bool Detour::has_stalled(double distance_m, double patience_s, Nanoseconds now) {
  if (!nearest_m_ || distance_m < *nearest_m_ - progress_m) {
    nearest_m_ = distance_m;
    nearer_at_ = now;
  }
  return to_seconds(now - nearer_at_) > patience_s;
}

void Detour::head_for(const std::optional<Vector3d>& waypoint_world) {
  waypoint_world_ = waypoint_world;
  nearest_m_.reset();
}

Mission Detour::steer(Nanoseconds now, const Vector3d& position_world, const Mission& mission,
                      const View& view, double time_scale) {
  if (goal_world_ != mission.goal_world) {
    *this = {};
    goal_world_ = mission.goal_world;
  }
  const Vector3d to_goal = mission.goal_world - position_world;
  const double distance_m = (waypoint_world_.value_or(mission.goal_world) - position_world).norm();
  const bool stalled = has_stalled(distance_m, 0.75 * time_scale, now);
  if (waypoint_world_) {
    if (stalled || distance_m < reached_m) head_for(std::nullopt);
  } else if (stalled && distance_m > reached_m) {
    if (attempts_ == 0 || distance_m < stalled_at_m_ - 1) {
      attempts_ = 0;
      stalled_at_m_ = distance_m;
      side_ = roomier_side(view);
    }
    if (attempts_ < int(attempts.size())) {
      const auto [aside_rad, length_m] = attempts[attempts_++];
      Vector3d step = length_m * direction_from_angles(azimuth(to_goal) + side_ * aside_rad, 0);
      step.z() = std::clamp(to_goal.z(), -1.0, 1.0);
      head_for(position_world + step);
    }
  }
  return {waypoint_world_.value_or(mission.goal_world), mission.speed_mps};
}

}  // namespace eyas::quadrotor
