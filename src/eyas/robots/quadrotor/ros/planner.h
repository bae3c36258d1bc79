#pragma once

#include "eyas/robots/quadrotor/ros/sensor_topics.h"
#include "eyas/robots/robot.h"
#include "eyas/sim/depth_camera.h"

namespace eyas::quadrotor {

/// A ROS 1 planner of the user's own. The defaults are Fast-Planner's and EGO-Planner's.
struct PlannerOptions {
  std::string command;
  Senses senses{.goal = "/waypoint_generator/waypoints", .twist_frame = "world"};
  std::string trajectory = "/planning/bspline";
  GoalFormat goal{"path"};
  Vector3d shift_m = Vector3d::Zero();
  DepthCamera camera{.width = 160, .height = 120, .fov_deg = 79, .noise_per_m = 0, .missing = 0};
  double step_s = 0.02;
  double warm_up_s = 1.5;
  double timeout_s = 20;
  double tolerance_m = 0.3;
  double tolerance_mps = 0.6;

  void describe(Options& options);
};

/// The planner as an expert. Each flight that it joins at once gets a ROS master of its own, and
/// each starts the planner afresh, since nothing else makes one forget its map and its plan. A
/// label is the planner's latest trajectory from the moment of the observation on. It is `dropped`
/// if the robot is not then where that trajectory is.
///
/// Joining throws InputError unless `host` trusts the recipe with its command.
Pilot planner_pilot(const PlannerOptions& options, const Host& host);

}  // namespace eyas::quadrotor
