#include "eyas/robots/duckiebot/drive.h"

#include <algorithm>

namespace eyas::duckiebot {
namespace {

constexpr double least_tick_rate_hz = 50;
constexpr double least_pace = 0.85;
constexpr double half_lane_m = 0.1;

}  // namespace

void Reward::describe(Options& options) {
  options.add("progress", progress, "For a step along the lane at the set speed", {0, 1000});
  options.add("offset", offset, "Taken for a step 10 cm from its middle", {0, 1000});
  options.add("heading", heading, "Taken for a step a radian off its heading", {0, 1000});
  options.add("failure", failure, "Taken for leaving it", {0, 1e6});
}

std::vector<std::string> Drive::outcome_names() {
  return {"success", "left_lane", "too_slow", "end_of_road"};
}

std::vector<std::string> Drive::figure_names() {
  return {"mean_speed_mps", "distance_m", "laps", "mean_abs_d_cm"};
}

Drive::Drive(DrivePlan plan, const EpisodeSetup& setup, Random random)
    : plan_(std::move(plan)),
      traced_(setup.traced),
      random_(random),
      follower_(plan_.follower, plan_.speed_mps),
      robot_(plan_.follower.motors, plan_.start, 0),
      along_m_(plan_.start_m),
      lane_(plan_.start_in_lane()) {
  if (setup.observed) eye_.emplace(plan_.rig, Framing(plan_.follower.view, plan_.calibration));
  if (setup.observed && !plan_.restyled) scenery_ = Scenery::draw(plan_.town, plan_.style, random_);
  record();
  sense();
}

void Drive::step(std::span<const float> action) {
  const Wheels wheels = follower_.follow({action.begin(), action.end()}).wheels;
  robot_.send({std::clamp((plan_.gain - plan_.trim) * wheels.left, -1.0, 1.0),
               std::clamp((plan_.gain + plan_.trim) * wheels.right, -1.0, 1.0)});

  const double before_m = along_m_;
  const int ticks = int(std::ceil(least_tick_rate_hz / plan_.rate_hz));
  for (int tick = 0; tick < ticks && running(); ++tick) {
    robot_.advance_to(to_nanoseconds(double(++ticks_) / (ticks * plan_.rate_hz)));
    along_m_ = plan_.route.locate(robot_.pose().position_m, along_m_);
    lane_ = plan_.route.lane_pose(robot_.pose(), along_m_);
    offset_sum_m_ += std::abs(lane_.d_m);
    record();
    judge();
  }

  const Reward& weights = plan_.reward;
  const double pace = (along_m_ - before_m) * plan_.rate_hz / plan_.speed_mps;
  reward_ = weights.progress * (1 - std::abs(1 - pace)) -
            weights.offset * std::abs(lane_.d_m) / half_lane_m -
            weights.heading * std::abs(lane_.phi_rad) -
            weights.failure * double(outcome_.status == Status::failed);
  if (running()) sense();
}

Standing Drive::standing() const {
  return {std::clamp(room_m() / half_lane_m, 0.0, 1.0),
          distance_m() * plan_.rate_hz / plan_.speed_mps};
}

void Drive::sense() {
  if (!eye_) return follower_.wait(robot_.now());
  if (plan_.restyled) {
    scenery_ = Scenery::draw_around(plan_.town, robot_.pose(), plan_.style, random_);
  }
  follower_.look(robot_.now(), eye_->see(scenery_, robot_.pose(), random_));
}

void Drive::record() {
  if (!traced_) return;
  const Pose& pose = robot_.pose();
  trace_.rows.push_back({to_seconds(robot_.now()), pose.position_m.x(), pose.position_m.y(), 0,
                         wrap_angle(pose.yaw_rad), robot_.twist().v_mps, robot_.twist().omega_radps,
                         lane_.d_m, lane_.phi_rad, distance_m()});
}

double Drive::room_m() const {
  const double from_middle_m = plan_.town->lane_offset_m() - lane_.d_m;
  return std::min(from_middle_m - Town::yellow_width_m / 2,
                  plan_.town->white_offset_m() - from_middle_m);
}

void Drive::judge() {
  if (!(room_m() >= 0)) return finish(Status::failed, "left_lane");
  if (along_m_ > plan_.route.length_m()) return finish(Status::timed_out, "end_of_road");
  if (robot_.now() < to_nanoseconds(plan_.duration_s)) return;
  const bool kept_pace = distance_m() >= least_pace * plan_.speed_mps * plan_.duration_s;
  finish(kept_pace ? Status::succeeded : Status::timed_out, kept_pace ? "success" : "too_slow");
}

void Drive::finish(Status status, const std::string& name) {
  outcome_ = {status,
              name,
              {{"mean_speed_mps", distance_m() / to_seconds(robot_.now())},
               {"distance_m", distance_m()},
               {"mean_abs_d_cm", 100 * offset_sum_m_ / double(ticks_)}}};
  if (plan_.route.lap_m() > 0) outcome_.figures["laps"] = distance_m() / plan_.route.lap_m();
}

}  // namespace eyas::duckiebot
