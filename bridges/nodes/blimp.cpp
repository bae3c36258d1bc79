#include <utility>

#include "eyas/core/text.h"
#include "eyas/robots/blimp/onboard/helm.h"
#include "nodes/nodes.h"

namespace eyas::blimp {
namespace {

struct NodeOptions {
  std::string pose = "pose";
  std::string odometry = "odom";
  std::string goal = "goal";
  std::string commands = "commands";

  void describe(Options& options) {
    options.add("topics.pose", pose, "Of a PoseStamped");
    options.add("topics.odometry", odometry, "Or of an Odometry");
    options.add("topics.goal", goal, "Of the goal");
    options.add("topics.commands", commands, "Of the Float64MultiArray");
  }
};

class HelmNode final : public BusNode {
 public:
  HelmNode(Policy policy, const NodeOptions& topics, Bus& bus, NodeClock clock)
      : policy_(std::move(policy)),
        onboard_(OnboardOptions::from(policy_.settings())),
        clock_(std::move(clock)),
        helm_(onboard_),
        publish_(bus.publisher<msg::Float64MultiArray>(topics.commands)),
        status_(bus, "eyas/status") {
    bus.on<msg::PoseStamped>(topics.pose, Delivery::sensor, [this](const msg::PoseStamped& pose) {
      sense(pose.header, pose.pose);
    });
    bus.on<msg::Odometry>(topics.odometry, Delivery::sensor, [this](const msg::Odometry& odometry) {
      sense(odometry.header, odometry.pose.pose);
    });
    bus.on<msg::PoseStamped>(topics.goal, Delivery::reliable, [this](const msg::PoseStamped& goal) {
      const Pose pose = pose_of(goal.pose);
      goal_ = {pose.position_world, pose.yaw_rad()};
      goal_header_ = goal.header;
    });
  }

  double rate_hz() const override { return 1 / onboard_.step_s; }

  void tick() override {
    const Nanoseconds now = clock_();
    if (now < std::exchange(ticked_, now)) goal_.reset();
    std::vector<double> commands;
    try {
      commands = steer(now);
      status_.set("steering");
    } catch (const std::runtime_error& cause) {
      commands = helm_.idle();
      status_.set(std::string("no thrust: ") + cause.what());
    }
    const auto count = uint32_t(commands.size());
    publish_({{{{join(onboard_.wiring.inputs, ","), count, count}}}, commands});
  }

 private:
  static Pose pose_of(const msg::Pose& pose) {
    return {pose.position.vector(), pose.orientation.rotation().normalized()};
  }

  void sense(const msg::Header& header, const msg::Pose& pose) {
    // Motion capture sends zeros for a body that it has lost.
    if (!(std::abs(pose.orientation.rotation().norm() - 1) < 0.01)) {
      throw InputError("its orientation is not a unit quaternion");
    }
    helm_.sense(header.stamp, pose_of(pose));
    world_frame_ = header.frame_id;
  }

  /// Throws the reason, if there is one, to give no thrust.
  std::vector<double> steer(Nanoseconds now) {
    if (!goal_) throw InputError("waiting for a goal");
    if (!helm_.update(now, *goal_))
      throw InputError("the pose is stale, or the goal is not finite");
    if (!goal_header_.is_in(world_frame_))
      throw InputError("the goal is not in the frame of the pose");
    return helm_.follow(policy_.act(helm_.observation()));
  }

  Policy policy_;
  OnboardOptions onboard_;
  NodeClock clock_;
  Helm helm_;
  Publisher<msg::Float64MultiArray> publish_;
  StatusTopic status_;
  Nanoseconds ticked_ = 0;
  std::string world_frame_;
  std::optional<Goal> goal_;
  msg::Header goal_header_;
};

}  // namespace

std::unique_ptr<BusNode> make_node(const Policy& policy, const Settings& settings, Bus& bus,
                                   NodeClock clock) {
  NodeOptions options;
  Options::of(options).apply(settings);
  return std::make_unique<HelmNode>(policy, options, bus, std::move(clock));
}

}  // namespace eyas::blimp
