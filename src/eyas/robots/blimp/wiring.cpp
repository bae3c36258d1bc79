#include "eyas/robots/blimp/wiring.h"

#include <algorithm>

#include <Eigen/LU>

#include "eyas/robots/blimp/equations.h"

namespace eyas::blimp {
namespace {

/// Beyond this a fan that can reverse has a shorter way to the same force.
constexpr double widest_reversible_tilt_rad = radians(110);

/// The least thrust that gives each axis alone, scaled so that an action of 1 takes all of one fan.
Eigen::MatrixX3d invert(Eigen::Matrix3Xd effects) {
  constexpr double damping = 1e-3;
  constexpr double negligible = 1e-6;
  for (auto row : effects.rowwise()) row *= row.norm() > negligible ? 1 / row.norm() : 0;
  const Matrix3d normal = effects.lazyProduct(effects.transpose()) + damping * Matrix3d::Identity();
  Eigen::MatrixX3d mixing = effects.transpose().lazyProduct(normal.inverse());
  for (auto column : mixing.colwise()) column /= std::max(column.cwiseAbs().maxCoeff(), negligible);
  return (mixing.array().abs() < damping).select(0, mixing);
}

}  // namespace

VectorXd input_units(const Spec& spec) {
  VectorXd units(spec.layout.inputs.size());
  for (Index i = 0; const NamedColumn& input : spec.layout.inputs) {
    units[i++] = unit_size(input.unit).value_or(1);
  }
  return units;
}

Wiring wiring_of(const Spec& spec, const VectorXd& typical_inputs) {
  const VectorXd units = input_units(spec);
  const Index count = units.size();
  Wiring wiring;
  for (const NamedColumn& input : spec.layout.inputs) wiring.inputs.push_back(input.name);
  wiring.idle = wiring.gain = wiring.lowest = wiring.highest = std::vector<double>(count);
  wiring.servo.assign(count, -1);
  const auto index_of = [&](const std::string& name) {
    return Index(std::ranges::find(wiring.inputs, name) - wiring.inputs.begin());
  };
  const auto connect = [&](Index i, double idle, double gain, double from, double to) {
    wiring.idle[i] = idle / units[i];
    wiring.gain[i] = gain / units[i];
    std::tie(wiring.lowest[i], wiring.highest[i]) =
        std::minmax({(idle + from * gain) / units[i], (idle + to * gain) / units[i]});
  };
  for (Index i = 0; i < count; ++i) connect(i, typical_inputs[i], 0, 0, 0);

  Eigen::Matrix3Xd effects = Eigen::Matrix3Xd::Zero(3, count);
  for (const Thruster& thruster : airframe_of(*spec.equations).thrusters) {
    const auto effect_along = [&](const Vector3d& axis) {
      const Vector3d force_n = thruster.thrust_n * axis;
      return Vector3d(force_n.x(), force_n.z(), thruster.position_m.cross(force_n).z());
    };
    const Index fan = index_of(thruster.input);
    const auto [idle, full] = thruster.command;
    connect(fan, idle, full - idle, thruster.reversible ? -1 : 0, 1);
    effects.col(fan) += effect_along(thruster.axis.normalized());

    const Thruster::Servo& servo = thruster.servo;
    if (servo.input.empty()) continue;
    const Index turner = index_of(servo.input);
    const double from_rad = radians(servo.angle_deg[0]);
    const double to_rad = radians(servo.angle_deg[1]);
    const double gain = (servo.command[1] - servo.command[0]) / (to_rad - from_rad);
    const double widest_rad = thruster.reversible ? widest_reversible_tilt_rad : pi;
    connect(turner, servo.command[0] - gain * from_rad, gain,
            std::clamp(from_rad, -widest_rad, widest_rad),
            std::clamp(to_rad, -widest_rad, widest_rad));
    wiring.servo[fan] = int(turner);
    effects.col(turner) += effect_along(servo.axis.normalized().cross(thruster.axis.normalized()));
  }
  const Eigen::Matrix3Xd mixing = invert(effects).transpose();
  wiring.mixing.assign(mixing.data(), mixing.data() + mixing.size());
  return wiring;
}

}  // namespace eyas::blimp
