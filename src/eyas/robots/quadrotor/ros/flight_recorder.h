#pragma once

#include "eyas/bus/tape.h"
#include "eyas/robots/quadrotor/flight_plan.h"
#include "eyas/robots/quadrotor/ros/sensor_topics.h"

namespace eyas::quadrotor {

/// Puts on a tape what the simulator's node and the policy's would have published in a flight.
class FlightRecorder {
 public:
  explicit FlightRecorder(const FlightPlan& plan);

  std::shared_ptr<const Tape> tape() const { return tape_; }

  /// Sets the time at which the others are noted.
  void note(const Odometry& odometry, const Setpoint& setpoint);
  void note(const DepthFrame& frame) const { sensors_.publish(frame); }
  void note(const BSpline& trajectory) const;

 private:
  std::shared_ptr<Tape> tape_ = std::make_shared<Tape>(Wire::cdr);
  Link link_;
  SensorTopics sensors_{*tape_, link_, /*millimetres=*/false};
  Publisher<StampedSetpoint> setpoint_ = advertise_setpoints(*tape_, link_.setpoint, link_.command);
  Publisher<msg::Path> plan_ = tape_->publisher<msg::Path>("eyas/plan");
  std::optional<Vector3d> unsent_goal_world_;
};

}  // namespace eyas::quadrotor
