#include "eyas/robots/quadrotor/dynamics.h"

#include <algorithm>

#include <fmt/format.h>

#include "eyas/core/error.h"

namespace eyas::quadrotor {

void Airframe::describe(Options& options) {
  options.add("mass_kg", mass_kg, "Take-off mass", {0.01, 50});
  options.add_vector("inertia_kgm2", inertia_kgm2, "About the body's x, y and z", {1e-6, 10});
  options.add("arm_m", arm_m, "From the centre to each rotor, in an X", {0.01, 2});
  options.add("thrust_n_per_rpm2", thrust_n_per_rpm2, "Of one rotor", {1e-12, 1e-3});
  options.add("torque_per_thrust_m", torque_per_thrust_m, "A rotor's yaw torque", {1e-4, 1});
  options.add("motor_lag_s", motor_lag_s, "Time constant of rotor speed", {0.005, 0.3});
  options.add("drag_per_s", drag_per_s, "Deceleration over speed", {0, 5});
  options.add_vector("rotor_range_rpm", rotor_range_rpm, "Slowest and fastest", {0, 1e5});
  options.add("radius_m", radius_m, "Of the sphere that must touch nothing", {0.02, 1});
}

void Airframe::check() const {
  constexpr double margin = 1.1;
  if (hover_rpm() > margin * rotor_range_rpm[0] && hover_rpm() * margin < rotor_range_rpm[1])
    return;
  throw InputError(fmt::format(
      "the airframe hovers at {:.0f} rpm, which is not well inside airframe.rotor_range_rpm ({} to "
      "{}); check its mass_kg and thrust_n_per_rpm2",
      hover_rpm(), rotor_range_rpm[0], rotor_range_rpm[1]));
}

Eigen::Matrix4d wrench_from_thrusts(const Body<double>& body) {
  Eigen::Matrix4d matrix;
  for (int rotor = 0; rotor < 4; ++rotor) {
    std::array<double, 4> thrusts_n{};
    thrusts_n[rotor] = 1;
    matrix.col(rotor) = Eigen::Vector4d(wrench_of(body, thrusts_n).data());
  }
  return matrix;
}

RotorDynamics::RotorDynamics(const Airframe& airframe) : airframe_(airframe) {
  const Options options = Options::of(airframe_);
  for (const Options::Field& field : options.fields()) {
    const std::span values(std::get<double*>(field.target), std::max<size_t>(field.length, 1));
    for (size_t i = 0; i < values.size(); ++i) {
      const std::string suffix = field.is_list() ? '.' + std::to_string(i) : "";
      parameters_.push_back({field.key + suffix, values[i], field.range});
    }
  }
}

[[gnu::flatten]] void RotorDynamics::advance(std::span<double> state, std::span<const double> input,
                                             double duration_s) const {
  EYAS_ASSERT(state.size() == State::SizeAtCompileTime && input.size() == 4);
  const Eigen::Vector4d command_rpm = Eigen::Vector4d(input.data())
                                          .cwiseMax(airframe_.rotor_range_rpm[0])
                                          .cwiseMin(airframe_.rotor_range_rpm[1]);
  State next = runge_kutta4(State(state.data()), duration_s, [&](const State& at) {
    return derivative<double>(airframe_, at, command_rpm);
  });
  next.orientation().normalize();
  std::ranges::copy(next, state.begin());
}

State hovering(const Airframe& airframe, const Vector3d& position_world, double yaw_rad) {
  State state = State::Zero();
  state.position() = position_world;
  state.orientation() = Eigen::AngleAxisd(yaw_rad, Vector3d::UnitZ());
  state.rotors().setConstant(airframe.hover_rpm());
  return state;
}

}  // namespace eyas::quadrotor
