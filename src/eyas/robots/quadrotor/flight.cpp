#include "eyas/robots/quadrotor/flight.h"

#include "eyas/robots/quadrotor/ros/flight_recorder.h"

namespace eyas::quadrotor {
namespace {

constexpr double longest_trace_gap_s = 0.0199;

}  // namespace

Flight::Flight(FlightPlan plan, const EpisodeSetup& setup, Random random)
    : setup_(setup),
      vehicle_(std::move(plan), random),
      navigator_(this->plan().onboard, vehicle_.odometry(), this->plan().landmarks),

      trace_{{"t",    "x",    "y",        "z",        "vx",       "vy",      "vz",   "qx",
              "qy",   "qz",   "qw",       "wx",       "wy",       "wz",      "rpm1", "rpm2",
              "rpm3", "rpm4", "command1", "command2", "command3", "command4"}} {
  if (setup.recorded) {
    recorder_ = std::make_unique<FlightRecorder>(this->plan());
    trace_.tape = recorder_->tape();
  }

  record();
  if (running() && !wants_action()) fly_to_next_decision();
}

Flight::~Flight() = default;

void Flight::step(std::span<const float> action) {
  EYAS_ASSERT(running());
  progress_before_ = progress();
  navigator_.follow({action.begin(), action.end()});
  if (recorder_) recorder_->note(navigator_.trajectory());
  fly_to_next_decision();
}

Standing Flight::standing() const {
  constexpr double safe_gap_m = 0.7;
  const double radius_m = plan().rules.robot_radius_m;
  if (outcome().status == Status::failed) return {0, progress()};
  const double gap_m =
      plan().site.scene->clearance(state().position(), radius_m + safe_gap_m) - radius_m;
  return {gap_m / safe_gap_m, progress()};
}

double Flight::progress() const {
  const double distance_m = (plan().site.route.goal_world - state().position()).norm();
  return -distance_m * plan().camera.rate_hz / plan().rules.speed_mps;
}

double Flight::reward() const {
  return plan().reward.of(progress_before_, standing(), outcome().status);
}

Isometry3d Flight::world_from_course() const {
  return make_pose(navigator_.course().world_from_course().linear(), state().position());
}

bool Flight::wants_action() {
  if (setup_.purpose == Purpose::evaluation) vehicle_.note_view();
  if (setup_.observed) vehicle_.look();
  if (setup_.observed && recorder_) recorder_->note(frame());
  const Odometry& now = vehicle_.odometry();
  return navigator_.update(now.stamp, now, setup_.observed ? &frame() : nullptr,
                           {plan().site.route.goal_world, plan().rules.speed_mps});
}

void Flight::fly_to_next_decision() {
  do {
    for (int i = plan().ticks_per_frame(); i > 0 && running(); --i) tick();
  } while (running() && !wants_action());
}

void Flight::tick() {
  record_command(vehicle_.fly(navigator_.setpoint(vehicle_.odometry().stamp)));

  record();
}

void Flight::record() {
  if (!setup_.traced) return;
  const bool due = trace_.rows.empty() ||
                   time_s() + vehicle_.tick_s() > trace_.rows.back()[0] + longest_trace_gap_s;
  if (!due && running()) return;
  std::vector<double>& row = trace_.rows.emplace_back(1, time_s());
  row.insert(row.end(), state().begin(), state().end());
  row.insert(row.end(), state().end() - 4, state().end());
  ticks_in_row_ = 0;
  const Odometry& odometry = vehicle_.odometry();
  if (recorder_) recorder_->note(odometry, navigator_.setpoint(odometry.stamp));
}

/// A row's commands are their mean until the next row, so that a trace can be identified from.
void Flight::record_command(const Eigen::Vector4d& rotors_rpm) {
  if (!setup_.traced) return;
  auto mean_rpm = Eigen::Vector4d::Map(&trace_.rows.back().end()[-4]);
  mean_rpm += (rotors_rpm - mean_rpm) / ++ticks_in_row_;
}

}  // namespace eyas::quadrotor
