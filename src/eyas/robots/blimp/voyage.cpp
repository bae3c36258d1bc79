#include "eyas/robots/blimp/voyage.h"

#include <algorithm>

namespace eyas::blimp {

void Reward::describe(Options& options) {
  constexpr Range weight{0, 1000};
  options.add("error", error, "Lost in a second, for each radian or metre from the goal", weight);
  options.add("unsettled", unsettled,
              "Lost in a second far from the goal, and half of it at the tolerance", weight);
  options.add("effort", effort, "Lost in a second, times the action squared", weight);
  options.add("spin", spin,
              "Lost in a second, times the turn rate squared, when the goal is a position", weight);
}

Voyage::Voyage(VoyagePlan plan, std::unique_ptr<Plant> plant, const EpisodeSetup& setup,
               Random random)
    : plan_(std::move(plan)),
      plant_(std::move(plant)),
      traced_(setup.traced),
      path_(MotionCapture::samples_in(plan_.onboard.step_s)),
      sample_s_(plan_.onboard.step_s / double(path_.size())),
      capture_(sample_s_, random),
      helm_(plan_.onboard) {
  if (traced_) {
    trace_.columns = {"t",  "x",     "y",      "z",      "qx",     "qy",      "qz",
                      "qw", "error", "goal_x", "goal_y", "goal_z", "goal_yaw"};
    std::ranges::copy(plan_.onboard.wiring.inputs, std::back_inserter(trace_.columns));
  }
  const Pose start{plan_.start.position_world, plan_.start.world_from_body};
  yaw_rad_ = start.yaw_rad();
  watch(start);
  while (!helm_.update(to_nanoseconds(time_s()), plan_.goal) && running()) fly(helm_.idle());
}

void Voyage::step(std::span<const float> action) {
  EYAS_ASSERT(running());
  cost_before_ = cost_;
  for (const float number : action) {
    cost_ += plan_.reward.effort * plan_.onboard.step_s * std::min(number * number, 1.F);
  }
  fly(helm_.follow({action.begin(), action.end()}));
  while (!helm_.update(to_nanoseconds(time_s()), plan_.goal) && running()) fly(helm_.idle());
}

double Voyage::cost_per_s(double error) const {
  const double square = error * error;
  return plan_.reward.error * error +
         plan_.reward.unsettled * square / (square + plan_.tolerance * plan_.tolerance);
}

void Voyage::fly(const std::vector<double>& commands) {
  if (!plant_->fly(commands, path_)) {
    // Far from the goal for the rest of the time, so that diverging never pays.
    constexpr double lost_error = 10;
    unsettled_until_s_ = plan_.duration_s;
    cost_ += (plan_.duration_s - time_s()) * cost_per_s(std::max(lost_error, error_));
    return end(Status::failed, "diverged");
  }
  for (Pose& pose : path_) {
    if (traced_) std::ranges::copy(commands, trace_.rows.back().begin() + first_command_column);
    ++samples_;
    pose.position_world += time_s() * plan_.draught_world_mps;
    watch(pose);
    cost_ += sample_s_ * cost_per_s(error_);
  }
  // A blimp that spins can push in any direction, and a search would find that out.
  if (plan_.onboard.steers_position()) {
    const double turn_rad = wrap_angle(path_.back().yaw_rad() - yaw_rad_);
    yaw_rad_ += turn_rad;
    cost_ += plan_.reward.spin * turn_rad * turn_rad / plan_.onboard.step_s;
  }
  if (time_s() < plan_.duration_s - sample_s_ / 2) return;
  if (unsettled_until_s_ <= time_s() - settling_s) return end(Status::succeeded, "success");
  end(Status::timed_out, "unsettled");
}

void Voyage::watch(const Pose& pose) {
  const Goal& goal = plan_.goal;
  error_ = plan_.onboard.steers_position() ? (goal.position_world - pose.position_world).norm()
                                           : std::abs(wrap_angle(goal.yaw_rad - pose.yaw_rad()));
  if (error_ > plan_.tolerance) unsettled_until_s_ = time_s();
  if (const auto measured = capture_.measure(pose))
    helm_.sense(to_nanoseconds(time_s()), *measured);
  if (!traced_) return;

  std::vector<double> row =
      trace_.rows.empty() ? std::vector<double>(trace_.columns.size()) : trace_.rows.back();
  Eigen::Matrix<double, first_command_column, 1>::Map(row.data()) << time_s(), pose.position_world,
      pose.world_from_body.coeffs(), error_, goal.position_world, goal.yaw_rad;
  trace_.rows.push_back(std::move(row));
}

void Voyage::end(Status status, const std::string& name) {
  outcome_ = {status, name, {{"cost", cost_}, {"settling_s", unsettled_until_s_}}};
  if (plan_.onboard.steers_position()) {
    outcome_.figures["final_error_m"] = error_;
  } else {
    outcome_.figures["final_error_deg"] = degrees(error_);
  }
}

}  // namespace eyas::blimp
