#pragma once

#include <array>
#include <vector>

#include "eyas/core/array.h"
#include "eyas/core/bspline.h"

namespace eyas::quadrotor {

/// Where to go, and how fast.
struct Mission {
  Vector3d goal_world = Vector3d::Zero();
  double speed_mps = 1;
};

/// An action, for one trajectory or for many at once. Bearings run from -1 to 1 across a cone
/// about the goal's direction, which narrows with speed.
template <class T>
struct Manoeuvre {
  static constexpr int size = 5;

  T left, up;            ///< The bearing of the trajectory's end.
  T pace;                ///< From -0.8, which brakes, to 1, which follows the speed profile.
  T exit_left, exit_up;  ///< The bearing of the velocity there.
};

/// What an action means at one moment: the frame, horizon and speed profile that it scales.
///
/// The course frame has its origin at the robot, x toward the goal and y level. Keeping the speed
/// profile and the goal's direction out of the network leaves it only the obstacles to learn.
class Course {
 public:
  static constexpr int state_size = 12;
  static constexpr double shortest_horizon_s = 1.2;

  /// The robot is at `position_world`, and is meant to be moving as `reference` is.
  Course(const Vector3d& position_world, double yaw_rad, const Motion& reference,
         const Mission& mission);

  const Isometry3d& world_from_course() const { return world_from_course_; }
  const Motion& start() const { return start_; }  ///< In the course frame.
  double goal_distance_m() const { return goal_distance_m_; }
  double horizon_s() const { return horizon_s_; }
  double length_m() const { return length_m_; }

  /// Slow flight is planned as faster flight slowed down by this, so that it looks as far ahead.
  double time_scale() const { return time_scale_; }

  /// The network's input beside the view: float32[state_size].
  Array state() const;

  /// The position and then the velocity at the horizon, in the course frame.
  template <class T>
  std::array<T, 6> ending(const Manoeuvre<T>& manoeuvre) const;

  /// The trajectory of an action, in the course frame.
  BSpline decode(const std::vector<float>& action) const;

  /// The action that heads for the goal at the profile's speed.
  static std::vector<float> straight_ahead() { return {0, 0, 1, 0, 0}; }

  /// The quickest comfortable stop from `motion`.
  static BSpline brake(const Motion& motion);

  /// `trajectory` turned into the world's axes and moved to start at `origin_world`.
  BSpline to_world(const BSpline& trajectory, const Vector3d& origin_world) const;

 private:
  static constexpr float stopping_share = 0.25F;  ///< Of the way that coasting would cover.

  Isometry3d world_from_course_;
  Motion start_;
  double speed_mps_;
  double goal_distance_m_;
  double time_scale_;
  double horizon_s_ = 0;
  double length_m_ = 0;
  double end_speed_mps_ = 0;
  float spread_ = 0;  ///< The tangent of half the cone's angle.
};

template <class T>
std::array<T, 6> Course::ending(const Manoeuvre<T>& manoeuvre) const {
  using std::abs;
  const T pace = (manoeuvre.pace + 0.8F) / 1.8F;
  const T going = (pace + abs(pace)) / 2;  // Not below 0, for numbers and arrays alike.

  // A stereographic projection spaces bearings nearly evenly, and needs no trigonometry.
  const auto along = [&](const T& left, const T& up, double size) -> std::array<T, 3> {
    const T bent = spread_ * spread_ * (left * left + up * up);
    const T scale = float(size) * going / (1 + bent);
    return {scale * (1 - bent), 2 * spread_ * scale * left, 2 * spread_ * scale * up};
  };
  const auto position = along(manoeuvre.left, manoeuvre.up, length_m_);
  const auto velocity = along(manoeuvre.exit_left, manoeuvre.exit_up, end_speed_mps_);
  const Eigen::Vector3f stop = stopping_share * (horizon_s_ * start_.velocity).cast<float>();
  return {position[0] + (1 - going) * stop.x(),
          position[1] + (1 - going) * stop.y(),
          position[2] + (1 - going) * stop.z(),
          velocity[0],
          velocity[1],
          velocity[2]};
}

}  // namespace eyas::quadrotor
