#include "eyas/robots/quadrotor/flight.h"

namespace eyas::quadrotor {
namespace {

constexpr double least_control_rate_hz = 240;
constexpr double longest_trace_gap_s = 0.0199;

}  // namespace

Flight::Flight(FlightPlan plan, const EpisodeSetup& setup, Random random)
    : plan_(std::move(plan)),
      setup_(setup),
      random_(random),
      ticks_per_frame_(int(std::ceil(least_control_rate_hz / plan_.camera.rate_hz))),
      tick_s_(1 / (plan_.camera.rate_hz * ticks_per_frame_)),
      state_(plan_.start),
      controller_(plan_.believed_airframe, plan_.gains),
      navigator_(plan_.onboard, odometry(), plan_.landmarks),
      judge_(plan_.site, plan_.rules),
      visibility_(plan_.camera.intrinsics(), plan_.camera.rate_hz),
      trace_{{"t",    "x",    "y",        "z",        "vx",       "vy",      "vz",   "qx",
              "qy",   "qz",   "qw",       "wx",       "wy",       "wz",      "rpm1", "rpm2",
              "rpm3", "rpm4", "command1", "command2", "command3", "command4"}} {
  const auto latency_ticks = size_t(std::ceil(plan_.camera.latency_s / tick_s_ - 1e-6));
  recent_.assign(latency_ticks + 1, {odometry(), state_.position()});
  frame_.camera = plan_.camera.intrinsics();
  take_verdict();
  record();
  if (running() && !wants_action()) fly_to_next_decision();
}

void Flight::step(std::span<const float> action) {
  EYAS_ASSERT(running());
  progress_before_ = progress();
  navigator_.follow({action.begin(), action.end()});
  fly_to_next_decision();
}

Standing Flight::standing() const {
  constexpr double safe_gap_m = 0.7;
  const double radius_m = plan_.rules.robot_radius_m;
  if (outcome().status == Status::failed) return {0, progress()};
  const double gap_m =
      plan_.site.scene->clearance(state_.position(), radius_m + safe_gap_m) - radius_m;
  return {gap_m / safe_gap_m, progress()};
}

double Flight::progress() const {
  const double distance_m = (plan_.site.route.goal_world - state_.position()).norm();
  return -distance_m * plan_.camera.rate_hz / plan_.rules.speed_mps;
}

double Flight::reward() const {
  return plan_.reward.of(progress_before_, standing(), outcome().status);
}

Isometry3d Flight::world_from_course() const {
  return make_pose(navigator_.course().world_from_course().linear(), state_.position());
}

Odometry Flight::odometry() const {
  return {to_nanoseconds(time_s()), state_.position() + flown_m_ * plan_.drift_per_m,
          state_.velocity(), state_.orientation(), state_.rates()};
}

bool Flight::wants_action() {
  if (setup_.purpose == Purpose::evaluation) {
    const Isometry3d pose = make_pose(state_.orientation().toRotationMatrix(), state_.position());
    visibility_.watch(pose * plan_.camera.body_from_optical(),
                      plan_.landmarks.next(state_.position(), plan_.site.route.goal_world));
  }
  if (setup_.observed) {
    const Moment& taken = recent_.front();
    const Isometry3d believed = taken.odometry.pose();
    plan_.camera.capture(*plan_.site.scene, make_pose(believed.linear(), taken.true_position_world),
                         random_, frame_.image);
    frame_.stamp = taken.odometry.stamp;
    frame_.world_from_optical = believed * plan_.camera.body_from_optical();
  }
  const Odometry& now = recent_.back().odometry;
  return navigator_.update(now.stamp, now, setup_.observed ? &frame_ : nullptr,
                           {plan_.site.route.goal_world, plan_.rules.speed_mps});
}

void Flight::fly_to_next_decision() {
  do {
    if (plan_.residual_world) residual_world_ = plan_.residual_world(state_);
    for (int i = 0; i < ticks_per_frame_ && running(); ++i) tick();
  } while (running() && !wants_action());
}

void Flight::tick() {
  const Odometry& now = recent_.back().odometry;
  const So3Command command = controller_.track(navigator_.setpoint(now.stamp), now, tick_s_);
  const Eigen::Vector4d rotors_rpm = controller_.rotor_speeds_rpm(command, now);
  plan_.dynamics->advance({state_.data(), size_t(state_.size())}, {rotors_rpm.data(), 4}, tick_s_);
  state_.velocity() += tick_s_ * residual_world_;
  record_command(rotors_rpm);

  ++ticks_;
  flown_m_ += (state_.position() - recent_.back().true_position_world).norm();
  recent_.push_back({odometry(), state_.position()});
  recent_.pop_front();
  judge_.watch(time_s(), state_.position());
  take_verdict();
  record();
}

void Flight::take_verdict() {
  if (judge_.outcome().status == Status::running) return;
  outcome_ = judge_.outcome();
  visibility_.add_figures(outcome_.figures);
}

void Flight::record() {
  if (!setup_.traced) return;
  const bool due =
      trace_.rows.empty() || time_s() + tick_s_ > trace_.rows.back()[0] + longest_trace_gap_s;
  if (!due && running()) return;
  std::vector<double>& row = trace_.rows.emplace_back(1, time_s());
  row.insert(row.end(), state_.begin(), state_.end());
  row.insert(row.end(), state_.end() - 4, state_.end());
  ticks_in_row_ = 0;
}

/// A row's commands are their mean until the next row, so that a trace can be identified from.
void Flight::record_command(const Eigen::Vector4d& rotors_rpm) {
  if (!setup_.traced) return;
  auto mean_rpm = Eigen::Vector4d::Map(&trace_.rows.back().end()[-4]);
  mean_rpm += (rotors_rpm - mean_rpm) / ++ticks_in_row_;
}

}  // namespace eyas::quadrotor
