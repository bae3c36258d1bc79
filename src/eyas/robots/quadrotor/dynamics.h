#pragma once

#include <array>

#include "eyas/core/frames.h"
#include "eyas/core/options.h"
#include "eyas/sim/dynamics.h"

namespace eyas::quadrotor {

/// The constants in the equations of motion, in any scalar.
template <class T>
struct Body {
  T mass_kg{0.5};
  Eigen::Matrix<T, 3, 1> inertia_kgm2{T(2.64e-3), T(2.64e-3), T(4.96e-3)};
  T arm_m{0.125};
  T thrust_n_per_rpm2{5.55e-8};
  T torque_per_thrust_m{0.0208};
  T motor_lag_s{0.05};
  T drag_per_s{0.15};
};

/// The Falcon250V's size, with the Hummingbird's mass, inertia and motors.
struct Airframe : Body<double> {
  Eigen::Vector2d rotor_range_rpm{1500, 7500};
  double radius_m = 0.22;

  void describe(Options& options);

  /// Throws InputError if it could not fly.
  void check() const;

  double hover_rpm() const { return std::sqrt(mass_kg * gravity_mps2 / (4 * thrust_n_per_rpm2)); }
};

/// Position and velocity in the world, the quaternion (x, y, z, w) of world from body, body rates,
/// and the four rotor speeds in rpm.
template <class T>
struct StateOf : Eigen::Matrix<T, 17, 1> {
  using Eigen::Matrix<T, 17, 1>::Matrix;

  auto position() { return this->template segment<3>(0); }
  auto position() const { return this->template segment<3>(0); }
  auto velocity() { return this->template segment<3>(3); }
  auto velocity() const { return this->template segment<3>(3); }
  auto orientation() { return Eigen::Map<Eigen::Quaternion<T>>(this->data() + 6); }
  auto orientation() const { return Eigen::Map<const Eigen::Quaternion<T>>(this->data() + 6); }
  auto rates() { return this->template segment<3>(10); }
  auto rates() const { return this->template segment<3>(10); }
  auto rotors() { return this->template segment<4>(13); }
  auto rotors() const { return this->template segment<4>(13); }
};
using State = StateOf<double>;

/// Total thrust and the body's torques. The rotors are in an X: front left, rear left, rear right,
/// front right. The front left one turns clockwise from above.
template <class T>
std::array<T, 4> wrench_of(const Body<T>& body, const std::array<T, 4>& thrusts_n) {
  const auto& [a, b, c, d] = thrusts_n;
  const T lever_m = body.arm_m * std::sqrt(0.5);
  return {a + b + c + d, lever_m * (a + b - c - d), lever_m * (b + c - a - d),
          body.torque_per_thrust_m * (a - b + c - d)};
}

/// The same as a matrix.
Eigen::Matrix4d wrench_from_thrusts(const Body<double>& body);

/// The equations of motion. Written out in scalars, they take under half the time that Eigen's
/// products do.
template <class T>
StateOf<T> derivative(const Body<T>& body, const StateOf<T>& state,
                      const Eigen::Matrix<T, 4, 1>& command_rpm) {
  const auto thrust_n = [&](int i) -> T {
    return body.thrust_n_per_rpm2 * state.rotors()[i] * state.rotors()[i];
  };
  const auto wrench = wrench_of(body, {thrust_n(0), thrust_n(1), thrust_n(2), thrust_n(3)});
  const auto turn = state.orientation();
  const std::array<T, 3> up_world{T(2) * (turn.x() * turn.z() + turn.w() * turn.y()),
                                  T(2) * (turn.y() * turn.z() - turn.w() * turn.x()),
                                  T(1) - T(2) * (turn.x() * turn.x() + turn.y() * turn.y())};
  const auto rates = state.rates();
  const auto& inertia = body.inertia_kgm2;

  StateOf<T> change;
  change.orientation().w() = T(0);
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    change.position()[i] = state.velocity()[i];
    change.velocity()[i] =
        up_world[i] * wrench[0] * (T(1) / body.mass_kg) - body.drag_per_s * state.velocity()[i];
    change.orientation().vec()[i] =
        T(0.5) * (turn.w() * rates[i] + turn.vec()[j] * rates[k] - turn.vec()[k] * rates[j]);
    change.orientation().w() -= T(0.5) * turn.vec()[i] * rates[i];
    change.rates()[i] =
        (wrench[i + 1] + (inertia[j] - inertia[k]) * rates[j] * rates[k]) * (T(1) / inertia[i]);
  }
  change.velocity().z() -= T(gravity_mps2);
  change.rotors() = (command_rpm - state.rotors()) * (T(1) / body.motor_lag_s);
  return change;
}

/// Steps a `State` under four commanded rotor speeds in rpm, which saturate.
class RotorDynamics final : public Dynamics {
 public:
  explicit RotorDynamics(const Airframe& airframe);

  const std::vector<Parameter>& parameters() const override { return parameters_; }
  void advance(std::span<double> state, std::span<const double> input,
               double duration_s) const override;

 private:
  Airframe airframe_;
  std::vector<Parameter> parameters_;
};

State hovering(const Airframe& airframe, const Vector3d& position_world, double yaw_rad);

}  // namespace eyas::quadrotor
