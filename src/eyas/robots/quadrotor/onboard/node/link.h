#pragma once

#include "eyas/core/options.h"
#include "eyas/robots/quadrotor/onboard/node/setpoints.h"

namespace eyas::quadrotor {

/// How a robot's sensors and its goal are published.
struct Senses {
  std::string depth = "depth/image_raw";
  std::string camera_info = "depth/camera_info";
  std::string odometry = "odom";
  std::string goal = "goal";
  std::string twist_frame = "body";

  void describe_senses(Options& options) {
    options.add_choice("twist_frame", twist_frame, "Of the odometry's linear velocity",
                       {"body", "world"});
    options.add("topics.depth", depth, "Of the depth images");
    options.add("topics.camera_info", camera_info, "Of their calibration");
    options.add("topics.odometry", odometry, "Of the odometry");
    options.add("topics.goal", goal, "Of the goal");
  }
};

/// What a policy's node and a robot, real or simulated, must agree on.
struct Link : Senses {
  std::string setpoint = "position_cmd";
  std::string command = "auto";

  void describe(Options& options) {
    describe_senses(options);
    options.add("topics.setpoint", setpoint, "Of the set-points");
    options.add_choice("command", command, "Their message", setpoint_formats());
  }
};

}  // namespace eyas::quadrotor
