#pragma once

#include "eyas/bus/messages.h"
#include "eyas/bus/node.h"
#include "eyas/robots/quadrotor/onboard/navigator.h"
#include "eyas/robots/quadrotor/onboard/node/link.h"
#include "eyas/robots/quadrotor/onboard/node/odometry_history.h"

namespace eyas::quadrotor {

struct NodeOptions {
  Link link;
  double speed_mps = 1;
  AlignedBox3d fence{Vector3d(-10, -10, 0), Vector3d(10, 10, 3)};
  double guard_m = 0.15;
  Vector3d camera_position_m = Vector3d::Zero();
  Vector3d camera_rpy_deg = Vector3d::Zero();
  bool along_ray = false;
  bool shadow = false;

  void describe(Options& options);

  /// The defaults, with the camera mounted as it was in training.
  static NodeOptions for_policy(const Policy& policy);
};

/// Depth, odometry and a goal in, and set-points out. Around the navigator it adds what a real
/// flight needs: it waits for a goal, keeps inside a fence, vetoes a trajectory that would hit what
/// it has seen, and starts afresh when the clock or the odometry jumps.
class PolicyNode final : public BusNode {
 public:
  /// Throws InputError for options that do not suit the policy.
  PolicyNode(Policy policy, NodeOptions options, Bus& bus, NodeClock clock);

  double rate_hz() const override { return 100; }
  void tick() override;

  const std::string& status() const { return status_.text(); }

  /// Null until odometry has come.
  const Navigator* navigator() const { return navigator_.get(); }

 private:
  void take_odometry(const msg::Odometry& message);
  void take_depth(const msg::Image& image);
  void take_goal(const msg::PoseStamped& goal);

  /// Reads the clock, and starts afresh if it has gone back.
  void keep_time();
  void start_afresh(const std::string& cause);

  /// Gives the navigator a new trajectory, and returns the status.
  std::string decide();
  std::string fly(const Odometry& odometry, const Vector3d& goal_world);
  std::string stop(const Odometry& odometry, const std::string& status);
  bool leaves_fence() const;
  bool hits_something() const;
  void plan();

  Policy policy_;
  OnboardOptions onboard_;
  NodeOptions options_;
  Isometry3d body_from_optical_;
  NodeClock clock_;
  Publisher<StampedSetpoint> publish_setpoint_;
  Publisher<msg::Path> publish_plan_;
  StatusTopic status_;

  Nanoseconds now_ = 0;
  Nanoseconds planned_at_ = 0;
  OdometryHistory history_;
  std::string world_frame_;
  std::optional<Camera> camera_;
  DepthFrame frame_;
  std::string depth_trouble_ =
      "no depth image has come";  ///< Why `frame_` is no use, if it is not.
  std::optional<Vector3d> goal_world_;
  std::string without_goal_ = "waiting for a goal";
  std::unique_ptr<Navigator> navigator_;
};

msg::Path path_of(const BSpline& trajectory, const msg::Header& header);

std::unique_ptr<BusNode> make_node(const Policy& policy, const Settings& settings, Bus& bus,
                                   NodeClock clock);

}  // namespace eyas::quadrotor
