#include "eyas/robots/quadrotor/onboard/node/policy_node.h"

#include "eyas/bus/cameras.h"
#include "eyas/core/mounting.h"
#include "eyas/robots/quadrotor/onboard/node/depth_messages.h"

namespace eyas::quadrotor {
namespace {

/// With no new image it decides again after this long, which is when it notices a stale one.
constexpr double patience_s = 0.12;

/// Plans are checked this far ahead: the 0.3 s of travel that braking takes, and the time until
/// the next plan. What lies beyond, the next plan may still mend.
constexpr double checked_s = 0.5;
constexpr int checked_points = 12;

/// A resting robot that is further than these from its set-point is being moved by someone else.
constexpr double hold_slack_m = 0.5;
constexpr double hold_slack_rad = radians(30);

}  // namespace

msg::Path path_of(const BSpline& trajectory, const msg::Header& header) {
  constexpr int intervals = 12;
  msg::Path path{header, {}};
  for (int i = 0; i <= intervals; ++i) {
    const Vector3d position = trajectory.at(trajectory.duration_s() * i / intervals).position;
    path.poses.push_back({header, {position, {}}});
  }
  return path;
}

void NodeOptions::describe(Options& options) {
  link.describe(options);
  options.add("speed_mps", speed_mps, "To fly at");
  options.add_vector("fence.min", fence.min(), "In the odometry's frame", {-1e8, 1e8});
  options.add_vector("fence.max", fence.max(), "In the odometry's frame", {-1e8, 1e8});
  options.add("guard_m", guard_m, "It brakes rather than pass this near to what it sees", {0, 2});
  options.add_vector("camera.position_m", camera_position_m, "Forward, left and up", {-2, 2});
  options.add_vector("camera.rpy_deg", camera_rpy_deg, "A positive pitch looks down", {-180, 180});
  options.add("along_ray", along_ray, "Pixels hold range along their ray");
  options.add("shadow", shadow, "Another pilot flies: plan from odometry, and send no set-point");
}

NodeOptions NodeOptions::for_policy(const Policy& policy) {
  NodeOptions node;
  const Options options = Options::of(node);
  for (const Setting& setting : policy.settings()) {
    if (setting.key == "camera.position_m" || setting.key == "camera.rpy_deg")
      options.apply(setting);
  }
  return node;
}

PolicyNode::PolicyNode(Policy policy, NodeOptions options, Bus& bus, NodeClock clock)
    : policy_(std::move(policy)),
      onboard_(OnboardOptions::from(policy_.settings())),
      options_(std::move(options)),
      body_from_optical_(
          body_from_mounted_optical(options_.camera_position_m, options_.camera_rpy_deg)),
      clock_(std::move(clock)),
      publish_setpoint_(advertise_setpoints(bus, options_.link.setpoint, options_.link.command)),
      publish_plan_(bus.publisher<msg::Path>("eyas/plan")),
      status_(bus, "eyas/status"),
      history_(onboard_.timeout_s) {
  onboard_.require_speed(options_.speed_mps);
  if (options_.fence.isEmpty()) throw InputError("fence.min must be below fence.max on every axis");
  if (policy_.input_specs() != onboard_.observation_specs()) {
    throw InputError("the policy's inputs are not those that its metadata describes");
  }
  const Link& link = options_.link;
  bus.on<msg::Odometry>(link.odometry, Delivery::sensor,
                        [this](const msg::Odometry& message) { take_odometry(message); });
  bus.on<msg::CameraInfo>(link.camera_info, Delivery::sensor,
                          [this](const msg::CameraInfo& info) { camera_ = camera_of(info); });
  bus.on<msg::Image>(link.depth, Delivery::sensor,
                     [this](const msg::Image& image) { take_depth(image); });
  bus.on<msg::PoseStamped>(link.goal, Delivery::reliable,
                           [this](const msg::PoseStamped& goal) { take_goal(goal); });
}

void PolicyNode::tick() {
  keep_time();
  if (!navigator_ || to_seconds(now_ - planned_at_) > patience_s) plan();
  if (navigator_ && !options_.shadow) {
    publish_setpoint_({now_, world_frame_, navigator_->setpoint(now_)});
  }
}

void PolicyNode::keep_time() {
  const Nanoseconds now = clock_();
  if (now < now_ - to_nanoseconds(patience_s)) {
    start_afresh("the clock went back");
    now_ = now;
  }
  now_ = std::max(now_, now);
}

void PolicyNode::start_afresh(const std::string& cause) {
  if (goal_world_) without_goal_ = cause + ", so it waits for a new goal";
  goal_world_.reset();
  navigator_.reset();
  history_.clear();
  frame_.image = {};
}

void PolicyNode::take_odometry(const msg::Odometry& message) {
  keep_time();
  const msg::Pose& pose = message.pose.pose;
  const msg::Twist& twist = message.twist.twist;
  Odometry odometry{message.header.stamp, pose.position.vector(), twist.linear.vector(),
                    pose.orientation.rotation(), twist.angular.vector()};
  if (options_.link.twist_frame == "body") {
    odometry.velocity_world = odometry.world_from_body * odometry.velocity_world;
  }
  if (history_.jumps_to(odometry)) start_afresh("odometry jumped");
  history_.add(odometry);
  world_frame_ = message.header.frame_id;
}

void PolicyNode::take_depth(const msg::Image& image) {
  keep_time();
  try {
    if (!camera_) throw InputError("no usable CameraInfo has come");
    read_depth(image, *camera_, frame_);
    depth_trouble_.clear();
  } catch (const InputError& error) {
    depth_trouble_ = error.what();
  }
  plan();
}

void PolicyNode::take_goal(const msg::PoseStamped& goal) {
  keep_time();
  goal_world_.reset();
  Vector3d position = goal.pose.position.vector();

  if (!navigator_) {
    without_goal_ = "the goal came before any odometry: send it again";
    return;
  }
  if (position.z() == 0) position.z() = navigator_->setpoint(now_).motion.position.z();  // RViz's.
  if (!goal.header.is_in(world_frame_)) {
    without_goal_ = "the goal is in the frame '" + goal.header.frame_id +
                    "', but odometry is in '" + world_frame_ + "'";
  } else if (!options_.fence.contains(position)) {
    without_goal_ = "the goal is outside the fence";
  } else {
    goal_world_ = position;
  }
}

void PolicyNode::plan() {
  planned_at_ = now_;
  status_.set(decide());
  if (navigator_) publish_plan_(path_of(navigator_->trajectory(), {frame_.stamp, world_frame_}));
}

std::string PolicyNode::decide() {
  if (history_.empty()) return "waiting for odometry";
  const Odometry odometry = history_.at(now_);
  if (!navigator_) {
    const Fault fault = Watchdog(onboard_.timeout_s).check(now_, odometry);
    if (fault != Fault::none) return std::string("waiting: ") + explain(fault);
    navigator_ = std::make_unique<Navigator>(onboard_, odometry);
  }
  if (!goal_world_) return stop(odometry, "holding: " + without_goal_);
  if (!depth_trouble_.empty()) return stop(odometry, "braking: " + depth_trouble_);
  try {
    return fly(odometry, *goal_world_);
  } catch (const std::runtime_error& error) {
    return stop(odometry, std::string("braking: ") + error.what());
  }
}

std::string PolicyNode::fly(const Odometry& odometry, const Vector3d& goal_world) {
  if (options_.shadow) navigator_->restart(odometry);
  frame_.along_ray = options_.along_ray;
  frame_.world_from_optical = history_.at(frame_.stamp).pose() * body_from_optical_;
  const bool acts = navigator_->update(now_, odometry, &frame_, {goal_world, options_.speed_mps});
  if (acts) navigator_->follow(policy_.act(navigator_->observation()));

  if (navigator_->fault() != Fault::none) return stop(odometry, navigator_->activity());
  if (leaves_fence()) return stop(odometry, "braking: the trajectory leaves the fence");
  if (hits_something()) return stop(odometry, "braking: the trajectory hits something");
  return navigator_->activity();
}

std::string PolicyNode::stop(const Odometry& odometry, const std::string& status) {
  const Setpoint held = navigator_->setpoint(now_);
  const bool moved = (held.motion.position - odometry.position_world).norm() > hold_slack_m ||
                     std::abs(wrap_angle(held.yaw_rad - odometry.yaw_rad())) > hold_slack_rad;
  const bool trusted = Watchdog(onboard_.timeout_s).check(now_, odometry) == Fault::none;
  if (moved && trusted && held.motion.velocity.norm() < 0.05) {
    // Or else it would dart back to the old place when the pilot hands over.
    navigator_->restart(
        {now_, odometry.position_world, Vector3d::Zero(), odometry.world_from_body});
  }
  navigator_->brake(now_);
  return status;
}

bool PolicyNode::leaves_fence() const {
  const auto outside_m = [&](double time_s) {
    return options_.fence.exteriorDistance(navigator_->trajectory().at(time_s).position);
  };
  return outside_m(checked_s) > outside_m(0) + 1e-3;
}

bool PolicyNode::hits_something() const {
  const BSpline& trajectory = navigator_->trajectory();
  const View& view = navigator_->view();
  // Flying away from something that is too near already is no hit.
  const double least_m =
      std::min(options_.guard_m, 0.9 * view.clearance(trajectory.at(0).position));
  const double step_s = checked_s * navigator_->course().time_scale() / checked_points;
  for (int i = 1; i <= checked_points; ++i) {
    if (view.clearance(trajectory.at(i * step_s).position) < least_m) return true;
  }
  return false;
}

std::unique_ptr<BusNode> make_node(const Policy& policy, const Settings& settings, Bus& bus,
                                   NodeClock clock) {
  NodeOptions options = NodeOptions::for_policy(policy);
  Options::of(options).apply(settings);
  return std::make_unique<PolicyNode>(policy, options, bus, std::move(clock));
}

}  // namespace eyas::quadrotor
