#pragma once

#include "eyas/bus/messages.h"
#include "eyas/robots/quadrotor/onboard/node/link.h"
#include "eyas/robots/quadrotor/onboard/sensors.h"
#include "eyas/robots/quadrotor/worlds/site.h"

namespace eyas::quadrotor {

/// Publishes what a simulated robot senses, as a real one's drivers would.
class SensorTopics {
 public:
  static constexpr const char* world_frame = "world";

  /// Depth is in 16-bit `millimetres`, or else in float metres.
  SensorTopics(Bus& bus, const Senses& senses, bool millimetres);

  /// With the transform from the world to the body.
  void publish(const Odometry& odometry) const;

  /// With its CameraInfo, and the camera's pose on `depth/pose`.
  void publish(const DepthFrame& frame) const;

  void publish_mounting(Nanoseconds now, const Isometry3d& body_from_optical) const;

  /// The centres of the occupied voxels that can be seen, as a cloud on `map`.
  void publish_map(Nanoseconds now, const Site& site) const;

 private:
  bool twist_in_body_;
  bool millimetres_;
  Publisher<msg::Odometry> odometry_;
  Publisher<msg::CameraInfo> camera_info_;
  Publisher<msg::PoseStamped> camera_pose_;
  Publisher<msg::Image> depth_;
  Publisher<msg::TFMessage> transforms_, static_transforms_;
  Publisher<msg::PointCloud2> map_;
};

/// Fast-Planner and EGO-Planner take their goal as a path of one pose.
struct GoalFormat {
  std::string message = "pose";

  void describe(Options& options);
  Publisher<msg::PoseStamped> advertise(Bus& bus, const std::string& topic) const;
};

inline msg::PoseStamped goal_message(Nanoseconds now, const Vector3d& goal_world) {
  return {{now, SensorTopics::world_frame}, {goal_world}};
}

}  // namespace eyas::quadrotor
