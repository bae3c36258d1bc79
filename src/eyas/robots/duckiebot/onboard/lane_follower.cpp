#include "eyas/robots/duckiebot/onboard/lane_follower.h"

#include <algorithm>

#include "eyas/core/text.h"

namespace eyas::duckiebot {
namespace {

constexpr int motion_size = 6;

/// What steering depends on beside the lane, each at about unit scale.
std::array<double, motion_size> motion_of(const Drivetrain& forecast, double speed_mps) {
  const Pose& pose = forecast.pose();
  return {5 * speed_mps - 1.5,      5 * forecast.twist().v_mps - 1.5, forecast.twist().omega_radps,
          20 * pose.position_m.x(), 50 * pose.position_m.y(),         5 * pose.yaw_rad};
}

}  // namespace

void FollowerOptions::describe(Options& options) {
  options.add_choice("onboard.action", action, "What the network gives", {"pose", "wheels"});
  options.add_vector("onboard.speed_range_mps", speed_range_mps,
                     "The speeds that the policy learns", {0.01, 2});
  options.add_group("onboard.view", view);
  options.add_group("controller", controller);
  options.add("controller.timeout_s", timeout_s, "With no frame for so long, it stops", {0.05, 5});
  options.add_group("motors", motors);
}

FollowerOptions FollowerOptions::from(const Settings& settings) {
  FollowerOptions follower;
  const Options options = Options::of(follower);
  for (const Setting& setting : settings) {
    if (setting.key == "robot" && join(setting.values, "") != "duckiebot") {
      throw InputError(setting.origin + ": a policy for a " + join(setting.values, "") +
                       ", not for a duckiebot");
    }
  }
  for (const Setting& setting : settings) {
    if (options.find(setting.key) != nullptr) options.apply(setting);
  }
  return follower;
}

ArraySpecs FollowerOptions::observation_specs() const {
  ArraySpecs specs{{"view", view.spec()}};
  if (!estimates_pose()) specs["motion"] = {Dtype::float32, {motion_size}};
  return specs;
}

void FollowerOptions::require_speed(double speed_mps) const {
  if (allows_speed(speed_mps)) return;
  throw InputError("a speed of " + format_number(speed_mps) +
                   " m/s is outside onboard.speed_range_mps, which is " +
                   format_number(speed_range_mps[0]) + " to " + format_number(speed_range_mps[1]));
}

LaneFollower::LaneFollower(const FollowerOptions& options, double speed_mps)
    : options_(options), speed_mps_(speed_mps), expected_(options.motors, {}, 0) {
  options.require_speed(speed_mps);
  for (const auto& [name, spec] : options.observation_specs()) {
    observation_[name] = Array(spec.dtype, spec.shape);
  }
}

bool LaneFollower::look(Nanoseconds now, const ColourImage& picture) {
  EYAS_ASSERT(picture.width == options_.view.width && picture.height == options_.view.height);
  wait(now);
  seen_at_ = now;
  if (!options_.estimates_pose()) {
    const auto motion = motion_of(expected_.forecast(), speed_mps_);
    std::copy(motion.begin(), motion.end(), observation_.at("motion").data<float>());
  }
  return normalise(picture, observation_.at("view"));
}

void LaneFollower::wait(Nanoseconds now) {
  // A clock goes back when a bag is played again.
  if (now < expected_.now()) expected_ = Drivetrain(options_.motors, {}, now);
  expected_.advance_to(now);
}

Command LaneFollower::follow(const std::vector<float>& action) {
  Command command;
  if (options_.estimates_pose()) {
    command.wheels = steer(command.lane.emplace(LanePose::decode(action)));
  } else {
    command.wheels = {std::clamp(action.at(0), -1.F, 1.F), std::clamp(action.at(1), -1.F, 1.F)};
  }
  expected_.send(command.wheels);
  return command;
}

Command LaneFollower::stop(Nanoseconds now) {
  wait(now);
  expected_.send({});
  return {};
}

bool LaneFollower::overdue(Nanoseconds now) const {
  return !seen_at_ || std::abs(to_seconds(now - *seen_at_)) > options_.timeout_s;
}

std::vector<float> LaneFollower::ideal_action(const LanePose& lane) const {
  if (options_.estimates_pose()) return lane.encode();
  const Wheels wheels = steer(lane);
  return {float(wheels.left), float(wheels.right)};
}

Wheels LaneFollower::steer(const LanePose& lane) const {
  return options_.controller.steer(lane, expected_.forecast(), options_.motors, speed_mps_);
}

}  // namespace eyas::duckiebot
