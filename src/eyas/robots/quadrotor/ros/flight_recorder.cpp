#include "eyas/robots/quadrotor/ros/flight_recorder.h"

#include <utility>

#include "eyas/robots/quadrotor/onboard/node/policy_node.h"

namespace eyas::quadrotor {

FlightRecorder::FlightRecorder(const FlightPlan& plan)
    : unsent_goal_world_(plan.site.route.goal_world) {
  sensors_.publish_mounting(0, plan.camera.body_from_optical());
  sensors_.publish_map(0, plan.site);
}

void FlightRecorder::note(const Odometry& odometry, const Setpoint& setpoint) {
  tape_->now = odometry.stamp;
  sensors_.publish(odometry);
  setpoint_({odometry.stamp, SensorTopics::world_frame, setpoint});
  // A node takes no goal before it has had odometry.
  if (const auto goal = std::exchange(unsent_goal_world_, std::nullopt)) {
    tape_->publisher<msg::PoseStamped>(link_.goal)(goal_message(odometry.stamp, *goal));
  }
}

void FlightRecorder::note(const BSpline& trajectory) const {
  plan_(path_of(trajectory, {tape_->now, SensorTopics::world_frame}));
}

}  // namespace eyas::quadrotor
