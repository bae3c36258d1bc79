#include "eyas/robots/quadrotor/ros/simulator_node.h"

#include <chrono>
#include <variant>

#include <fmt/format.h>

#include "eyas/robots/quadrotor/ros/planned_spline.h"
#include "eyas/robots/quadrotor/ros/sensor_topics.h"

namespace eyas::quadrotor {
namespace {

using WallClock = std::chrono::steady_clock;

struct AuxCommand {
  static constexpr MessageName type{"kr_mav_msgs/AuxCommand"};
  double current_yaw = 0, kf_correction = 0;
  std::array<double, 2> angle_corrections{};
  bool enable_motors = false, use_external_yaw = false;
  EYAS_FIELDS(current_yaw, kf_correction, angle_corrections, enable_motors, use_external_yaw)
};

struct So3Message {
  static constexpr MessageName type{"kr_mav_msgs/SO3Command", "6778903d02fc8f91a4ade288d0a1f3d6"};
  msg::Header header;
  msg::Vector3 force;
  msg::Quaternion orientation;
  msg::Vector3 angular_velocity;
  AuxCommand aux;
  std::array<double, 3> kR{}, kOm{};
  EYAS_FIELDS(header, force, orientation, angular_velocity, aux, kR, kOm)

  So3Command command() const {
    So3Command so3{force.vector(), orientation.rotation().normalized().toRotationMatrix(),
                   angular_velocity.vector(), Vector3d(kR.data()), Vector3d(kOm.data())};
    const Vector3d sum = so3.force_world + so3.rates_desired + so3.kr + so3.kom;
    if (!std::isfinite(sum.sum() + so3.world_from_desired.sum()))
      throw InputError("it is not finite");
    return so3;
  }
};

struct SimulatorOptions {
  Link link;
  GoalFormat goal;
  std::string bspline = "planning/bspline";
  std::string so3 = "so3_cmd";
  std::string input = "setpoint";
  double rate = 1;
  bool millimetres = false;
  bool free = false;

  void describe(Options& options) {
    link.describe(options);
    goal.describe(options);
    options.add("topics.bspline", bspline, "Fast-Planner's or EGO-Planner's Bspline");
    options.add("topics.so3", so3, "kr_mav_msgs/SO3Command");
    options.add_choice("input", input, "Which of the three is flown",
                       {"setpoint", "bspline", "so3"});
    options.add("rate", rate, "The most simulated seconds in a real one", {0.01, 1e6});
    options.add("millimetres", millimetres, "Depth is 16UC1, not 32FC1");
    options.add("free", free, "There is no goal and no time limit");
  }
};

class SimulatorNode {
 public:
  SimulatorNode(Bus& bus, SimulatorOptions options)
      : bus_(bus),
        options_(std::move(options)),
        clock_(bus.publisher<msg::Clock>("/clock")),
        goal_(options_.goal.advertise(bus, options_.link.goal)),
        sensors_(bus, options_.link, options_.millimetres) {
    if (options_.input == "setpoint") {
      subscribe_to_setpoints(bus, options_.link.setpoint, options_.link.command,
                             [this](const StampedSetpoint& to) { take(to.stamp, to.setpoint); });
    } else if (options_.input == "so3") {
      bus.on<So3Message>(options_.so3, Delivery::sensor,
                         [this](const So3Message& to) { take(to.header.stamp, to.command()); });
    } else {
      bus.on<BsplineMessage>(
          options_.bspline, Delivery::reliable,
          [this](const BsplineMessage& to) { take(to.start_time, PlannedSpline(to)); });
    }
  }

  /// There is no outcome if the bus stopped first.
  std::optional<Outcome> fly(FlightPlan plan, Random random) {
    if (options_.free) plan.rules = {1e-9, plan.rules.robot_radius_m, /*arrival_radius_m=*/-1};
    Vehicle vehicle(std::move(plan), random);
    sensors_.publish_mounting(now_, vehicle.plan().camera.body_from_optical());
    sensors_.publish_map(now_, vehicle.plan().site);
    yaw_rad_ = vehicle.odometry().yaw_rad();
    goal_listeners_ = 0;
    command_.reset();
    begun_ = now_ + to_nanoseconds(settle_s);

    for (int64_t tick = 0; vehicle.outcome().status == Status::running; ++tick) {
      if (tick % vehicle.plan().ticks_per_frame() == 0) {
        if (command_) vehicle.note_view();
        send_depth(vehicle);
        offer_goal(vehicle.plan().site.route.goal_world);
      }
      if (tick % ticks_per_message == 0 && !exchange(vehicle)) return std::nullopt;
      if (command_) obey(*command_, vehicle);
      now_ += to_nanoseconds(vehicle.tick_s());
    }
    return vehicle.outcome();
  }

 private:
  using Command = std::variant<Setpoint, So3Command, PlannedSpline>;

  /// For the others to notice where the robot now is, before it is given its goal.
  static constexpr double settle_s = 0.5;
  static constexpr int ticks_per_message = 2;

  void take(Nanoseconds stamp, Command command) {
    // A command with no stamp is flown, but cannot be waited for.
    if (options_.input != "bspline" && stamp != 0) answered_ = stamp;
    if (now_ > begun_ && (stamp == 0 || stamp >= begun_)) command_ = std::move(command);
  }

  /// The vehicle's own clock stands still while it is held.
  Nanoseconds epoch(const Vehicle& vehicle) const { return now_ - vehicle.odometry().stamp; }

  void send_depth(Vehicle& vehicle) {
    vehicle.look();
    DepthFrame frame = vehicle.frame();
    frame.stamp += epoch(vehicle);
    sensors_.publish(frame);
  }

  /// Once to each that listens, whenever it comes.
  void offer_goal(const Vector3d& goal_world) {
    if (options_.free || now_ < begun_) return;
    const int listeners = bus_.peers(options_.link.goal);
    if (listeners > goal_listeners_) goal_(goal_message(now_, goal_world));
    goal_listeners_ = listeners;
  }

  /// Publishes the state and the time, and then lets the others have their turn: until the tick is
  /// due, and until a stream of commands has caught up, unless it seems to have ended.
  bool exchange(const Vehicle& vehicle) {
    constexpr double command_period_s = 0.01;
    constexpr double patience_s = 1;
    Odometry odometry = vehicle.odometry();
    odometry.stamp = now_;
    sensors_.publish(odometry);
    clock_({now_});

    const double rate = answered_ ? options_.rate : std::min(options_.rate, 1.0);
    const double step_s = ticks_per_message * vehicle.tick_s() / rate;
    const double now_s = wall_s();
    due_s_ = std::max(due_s_ + step_s, now_s - step_s);
    for (double wait_s = 0;;) {
      if (!bus_.poll(wait_s)) return false;
      if (wall_s() > now_s + patience_s) answered_.reset();
      const bool behind = answered_ && to_seconds(now_ - *answered_) > command_period_s;
      wait_s = (behind ? now_s + patience_s : due_s_) - wall_s();
      if (wait_s <= 0 && !behind) return true;
    }
  }

  static double wall_s() {
    return std::chrono::duration<double>(WallClock::now().time_since_epoch()).count();
  }

  void obey(const Command& command, Vehicle& vehicle) {
    if (const auto* setpoint = std::get_if<Setpoint>(&command)) {
      vehicle.fly(*setpoint);
    } else if (const auto* so3 = std::get_if<So3Command>(&command)) {
      vehicle.fly(*so3);
    } else {
      constexpr double turn_rate_radps = 2;
      const PlannedSpline& spline = std::get<PlannedSpline>(command);
      const double turn_rad = wrap_angle(spline.yaw_rad(now_).value_or(yaw_rad_) - yaw_rad_);
      const double most_rad = turn_rate_radps * vehicle.tick_s();
      yaw_rad_ += std::clamp(turn_rad, -most_rad, most_rad);
      vehicle.fly(Setpoint{spline.at(now_), yaw_rad_});
    }
  }

  Bus& bus_;
  SimulatorOptions options_;
  Publisher<msg::Clock> clock_;
  Publisher<msg::PoseStamped> goal_;
  SensorTopics sensors_;

  Nanoseconds now_ = to_nanoseconds(1);  ///< To ROS a time of 0 means that there is none yet.
  Nanoseconds begun_ = 0;
  double due_s_ = 0;
  std::optional<Nanoseconds> answered_;  ///< The latest stamp of a stream of commands.
  std::optional<Command> command_;
  double yaw_rad_ = 0;
  int goal_listeners_ = 0;
};

}  // namespace

Score serve_on_bus(const FlightTask& task, const Service& service) {
  SimulatorOptions options;
  Options view;
  view.add_group("serve", options);
  view.apply(service.settings);

  const std::shared_ptr<Bus> bus = service.connect();
  SimulatorNode node(*bus, options);
  Score score;
  for (int64_t index = 0; index < service.episodes; ++index) {
    const EpisodeSetup setup{.seed = service.seed, .index = index};
    const std::optional<Outcome> outcome = node.fly(task.plan(setup), setup.random());
    if (!outcome) break;
    score.outcomes.push_back(*outcome);
    bus->say(fmt::format("episode {}: {}", index, outcome->name));
  }
  return score;
}

}  // namespace eyas::quadrotor
