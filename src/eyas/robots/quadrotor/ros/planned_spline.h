#pragma once

#include <optional>

#include "eyas/bus/messages.h"
#include "eyas/core/bspline.h"

namespace eyas::quadrotor {

/// The trajectory of Fast-Planner and of EGO-Planner. They name its package differently, but ROS
/// goes by the sum.
struct BsplineMessage {
  static constexpr MessageName type{"ego_planner/Bspline", "b352d4f7278a546180de67cbe6793e49"};
  int32_t order = 3;  ///< The degree.
  int64_t traj_id = 0;
  msg::Time start_time;
  std::vector<double> knots;
  std::vector<msg::Point> pos_pts;
  std::vector<double> yaw_pts;
  double yaw_dt = 0;
  EYAS_FIELDS(order, traj_id, start_time, knots, pos_pts, yaw_pts, yaw_dt)
};

/// A planner's B-spline, whose knots need not be evenly spaced.
class PlannedSpline {
 public:
  /// Throws InputError if the message is no spline.
  explicit PlannedSpline(const BsplineMessage& message);

  Nanoseconds start() const { return start_; }
  Nanoseconds end() const;

  /// Before its start it is as it starts, and past its end it rests there.
  Motion at(Nanoseconds time) const;

  /// The planner's, or else that of the way ahead. There is none for a robot that stays put.
  std::optional<double> yaw_rad(Nanoseconds time) const;

 private:
  struct Curve {
    int degree;
    std::vector<double> knots;
    std::vector<Vector3d> points;

    double duration_s() const { return knots[points.size()] - knots[degree]; }
    Vector3d at(double time_s) const;
    Curve derivative() const;
  };

  Nanoseconds start_;
  std::vector<Curve> curves_;  ///< Position, and then its derivatives.
  std::optional<BSpline> yaw_;
};

}  // namespace eyas::quadrotor
