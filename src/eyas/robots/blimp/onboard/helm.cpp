#include "eyas/robots/blimp/onboard/helm.h"

#include "eyas/core/settings.h"

namespace eyas::blimp {
namespace {

// In metres or radians.
constexpr double greatest_distance = 1.5;
constexpr double integrating_error = 0.5;
constexpr double fine_error = 0.15;

/// A blimp cannot move sideways, so it turns toward its goal. Close by it may as well back up to
/// it, and the turn fades: a blimp pivots about a point ahead of itself, and would circle a goal
/// there.
double turn_toward(const Vector3d& goal_level) {
  constexpr double backing_m = 0.8;
  const double nearness = goal_level.head<2>().norm() / backing_m;
  if (nearness > 1) return azimuth(goal_level);
  const double aside_m = goal_level.x() < 0 ? -goal_level.y() : goal_level.y();
  return nearness * nearness * std::atan2(aside_m, std::abs(goal_level.x()));
}

}  // namespace

void OnboardOptions::describe(Options& options) {
  options.add_choice("steers", steers, "Follows from the task", {"heading", "position"});
  options.add("step_s", step_s, "Between commands. Follows from the model", {1e-3, 1e5});
  options.add("timeout_s", timeout_s, "An older pose stops the fans", {0.05, 5});
  options.add_group("wiring", wiring);
}

OnboardOptions OnboardOptions::from(const Settings& settings) {
  return read_group<OnboardOptions>("onboard", settings);
}

Helm::Helm(const OnboardOptions& options)
    : steers_position_(options.steers_position()),
      step_s_(options.step_s),
      timeout_s_(options.timeout_s),
      mixer_(options.wiring, options.step_s),
      observation_{{"state", Array(Dtype::float32, {state_size})}} {}

bool Helm::update(Nanoseconds now, const Goal& goal) {
  const std::optional<Nanoseconds> stamp = estimator_.stamp();
  if (!stamp || std::abs(to_seconds(now - *stamp)) > timeout_s_) return false;

  const Estimator::Vector value = estimator_.value_at(now);
  Vector3d goal_level = Vector3d::Zero();
  Vector3d velocity_level = Vector3d::Zero();
  if (steers_position_) {
    const Matrix3d level_from_world = Eigen::AngleAxisd(-value.w(), Vector3d::UnitZ()).matrix();
    goal_level = level_from_world * (goal.position_world - value.head<3>());
    velocity_level = level_from_world * estimator_.rate().head<3>();
  }
  const double turn_rad =
      steers_position_ ? turn_toward(goal_level) : wrap_angle(goal.yaw_rad - value.w());
  if (!goal_level.allFinite() || !std::isfinite(turn_rad)) return false;

  goal_level /= std::max(1.0, goal_level.norm() / greatest_distance);
  const Eigen::Array3d error{goal_level.x(), goal_level.z(), turn_rad};
  const Eigen::Array3d rate{velocity_level.x(), velocity_level.z(), estimator_.rate().w()};
  // It sums only small errors, so that it does not wind up on the way.
  integral_ += step_s_ * (error.abs() < integrating_error).select(error, 0).matrix();
  integral_ = integral_.cwiseMax(-1).cwiseMin(1);

  Eigen::Matrix<double, state_size, 1> state;
  state << error, integral_, rate, (error / fine_error).tanh(), rate * rate.abs(), last_action_,
      goal_level.y(), velocity_level.y(), std::min(2 * std::abs(turn_rad), 1.0) * goal_level.x();
  Array array(Dtype::float32, {state_size});
  Eigen::VectorXf::Map(array.data<float>(), state_size) = state.cast<float>();
  observation_["state"] = array;
  return true;
}

std::vector<double> Helm::follow(const std::vector<float>& action) {
  if (action.size() != axis_count) {
    throw InputError("an action has " + std::to_string(action.size()) + " numbers instead of 3");
  }
  last_action_ = Eigen::Vector3f(action.data()).cast<double>().cwiseMax(-1).cwiseMin(1);
  return mixer_.mix(last_action_);
}

std::vector<double> Helm::idle() {
  last_action_.setZero();
  return mixer_.idle();
}

}  // namespace eyas::blimp
