#pragma once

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

/// Takes the rotors' thrusts to total thrust and the body's torques. The rotors are in an X: front
/// left, rear left, rear right, front right. The front left one turns clockwise from above.
template <class T>
Eigen::Matrix<T, 4, 4> wrench_from_thrusts(const Body<T>& body) {
  const T one(1);
  const T lever = body.arm_m * std::sqrt(0.5);
  const T twist = body.torque_per_thrust_m;
  return Eigen::Matrix<T, 4, 4>{{one, one, one, one},
                                {lever, lever, -lever, -lever},
                                {-lever, lever, lever, -lever},
                                {twist, -twist, twist, -twist}};
}

/// The equations of motion.
template <class T>
StateOf<T> derivative(const Body<T>& body, const StateOf<T>& state,
                      const Eigen::Matrix<T, 4, 1>& command_rpm) {
  using Vector = Eigen::Matrix<T, 3, 1>;
  const Eigen::Matrix<T, 4, 1> wrench =
      wrench_from_thrusts(body) * (body.thrust_n_per_rpm2 * state.rotors().cwiseAbs2());
  const Vector rates = state.rates();
  const Vector half_rates = rates * T(0.5);
  const Vector momentum = body.inertia_kgm2.cwiseProduct(rates);

  StateOf<T> change;
  change.position() = state.velocity();
  change.velocity() = state.orientation() * Vector(T(0), T(0), wrench[0] / body.mass_kg) -
                      Vector(T(0), T(0), T(gravity_mps2)) - body.drag_per_s * state.velocity();
  change.orientation() = state.orientation() *
                         Eigen::Quaternion<T>(T(0), half_rates.x(), half_rates.y(), half_rates.z());
  change.rates() =
      (wrench.template tail<3>() - rates.cross(momentum)).cwiseQuotient(body.inertia_kgm2);
  change.rotors() = (command_rpm - state.rotors()) / body.motor_lag_s;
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
