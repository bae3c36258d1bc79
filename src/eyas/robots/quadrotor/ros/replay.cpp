#include "eyas/robots/quadrotor/ros/replay.h"

#include <nlohmann/json.hpp>

#include "eyas/bus/cameras.h"
#include "eyas/io/logs/playback.h"
#include "eyas/robots/quadrotor/onboard/node/policy_node.h"

namespace eyas::quadrotor {
namespace {

struct ReplayOptions {
  NodeOptions node;
  Vector3d goal_m{10, 0, 0};

  /// Topics are found unless they are named, and there is no fence unless one is.
  explicit ReplayOptions(const Policy& policy) : node(NodeOptions::for_policy(policy)) {
    node.link.depth = node.link.camera_info = node.link.odometry = node.link.goal = "";
    node.fence = {Vector3d::Constant(-1e8), Vector3d::Constant(1e8)};
    node.shadow = true;
  }

  void describe(Options& options) {
    node.describe(options);
    options.add_vector("goal_m", goal_m, "From the robot, if the log has no goal", {-1e4, 1e4});
  }
};

void find_topics(const Playback& log, Link& link) {
  link.depth = log.find<msg::Image>(link.depth, "topics.depth", [](const msg::Image& image) {
    return image.encoding == "16UC1" || image.encoding == "32FC1" || image.encoding == "mono16";
  });
  const fs::path camera = fs::path(link.depth).parent_path();
  if (link.camera_info.empty() && log.has((camera / "camera_info").string())) {
    link.camera_info = (camera / "camera_info").string();
  }
  link.camera_info = log.find<msg::CameraInfo>(link.camera_info, "topics.camera_info");
  link.odometry = log.find<msg::Odometry>(link.odometry, "topics.odometry");
  // Any pose might be a goal, so only a name tells.
  for (const char* usual : {"/goal", "/move_base_simple/goal", "/goal_pose"}) {
    if (link.goal.empty() && log.has(usual)) link.goal = usual;
  }
  if (!link.goal.empty()) link.goal = log.find<msg::PoseStamped>(link.goal, "topics.goal");
}

Json row_of(double time_s, const PolicyNode& node) {
  const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4 + 0.0; };
  Json row{{"t", rounded(time_s)}};
  const auto add = [&](const std::string& prefix, double share, Vector3d Motion::* part) {
    for (const int axis : {0, 1, 2}) {
      Json& cell = row[prefix + "xyz"[axis]] = "";
      if (!node.navigator()) continue;
      const BSpline& plan = node.navigator()->trajectory();
      cell = rounded((plan.at(share * plan.duration_s()).*part)[axis]);
    }
  };
  add("", 0, &Motion::position);
  add("end_", 1, &Motion::position);
  add("end_v", 1, &Motion::velocity);
  row["status"] = node.status();
  return row;
}

/// Supplies, just before each image, what the log lacks.
class StandIns {
 public:
  /// Gives a name in `link` to each topic that it stands in for.
  StandIns(Tape& tape, Link& link, const std::optional<Camera>& calibration, const Vector3d& goal_m)
      : tape_(tape), calibration_(calibration), goal_m_(goal_m) {
    if (calibration) link.camera_info = "(camera_info)";
    if (link.odometry.empty()) link.odometry = "(odometry)";
    if (link.goal.empty()) link.goal = "(goal)";
    hovers_ = link.odometry == "(odometry)";
    tape.on<msg::Odometry>(link.odometry, Delivery::sensor,
                           [this](const msg::Odometry& odometry) { pose_ = odometry.pose.pose; });
  }

  void before(const msg::Image& image, PolicyNode& node) {
    if (calibration_) send("(camera_info)", info_of(*calibration_, image.header));
    if (hovers_) {
      tape_.now = image.header.stamp;
      send("(odometry)", msg::Odometry{image.header});
    }
    if (!node.navigator()) node.tick();
    const double yaw_rad = azimuth(pose_.orientation.rotation() * Vector3d::UnitX());
    const Vector3d goal = pose_.position.vector() + rotation_from_rpy(0, 0, yaw_rad) * goal_m_;
    send("(goal)", msg::PoseStamped{{}, {goal}});
  }

 private:
  template <class Message>
  void send(const std::string& topic, const Message& message) {
    tape_.deliver(topic, encode(tape_.wire(), message));
  }

  Tape& tape_;
  std::optional<Camera> calibration_;
  Vector3d goal_m_;
  bool hovers_;
  msg::Pose pose_;
};

}  // namespace

Json replay_log(const Policy& policy, const fs::path& path,
                const std::optional<Camera>& calibration, const Settings& settings,
                const Say& say) {
  ReplayOptions options(policy);
  Options::of(options).apply(settings);
  const Playback log(path, say);
  Link& link = options.node.link;
  find_topics(log, link);
  if (link.depth.empty()) throw InputError(path.string() + ": holds no raw depth images");
  if (link.camera_info.empty() && !calibration) {
    throw InputError(path.string() + ": holds no CameraInfo, so add a calibration to the inputs");
  }
  const bool timed = !link.odometry.empty();
  if (!timed) say(path.string() + " holds no odometry, so the robot hovers at the origin");
  const Nanoseconds lead = timed ? log.lead_over_stamps(link.odometry) : 0;

  // Subscribers are called in the order in which they came.
  Tape tape(log.wire(), [&](const std::string& text) {
    if (text.starts_with("left out")) say(text);  // All else is a status, which the rows hold.
  });
  StandIns stand_ins(tape, link, calibration, options.goal_m);
  std::optional<PolicyNode> node;
  tape.on<msg::Image>(link.depth, Delivery::sensor,
                      [&](const msg::Image& image) { stand_ins.before(image, *node); });
  node.emplace(policy, options.node, tape, [&] { return tape.now; });
  Json rows = Json::array();
  std::optional<Nanoseconds> start;
  const auto add_row = [&] {
    start = start.value_or(tape.now);
    rows.push_back(row_of(to_seconds(tape.now - *start), *node));
  };
  tape.subscribe({link.depth}, [&](std::string_view /*image*/) { add_row(); });

  Metronome metronome(*node);
  log.play(tape, lead, [&] {
    if (timed) metronome.advance(tape.now);
    if (start && rows.back()["status"] != node->status()) add_row();
  });
  return rows;
}

}  // namespace eyas::quadrotor
