#include "eyas/robots/blimp/dynamics.h"

#include <algorithm>

#include "eyas/identify/state_space.h"

namespace eyas::blimp {
namespace {

using Vector6d = Eigen::Matrix<double, 6, 1>;

/// The inertia about the origin of a unit mass at `point`.
Matrix3d point_inertia(const Vector3d& point) {
  return point.squaredNorm() * Matrix3d::Identity() - point * point.transpose();
}

/// The state of another point of the same body, with `wind_world` added to its velocity.
BodyState moved(BodyState body, const Vector3d& offset_body, const Vector3d& wind_world) {
  body.position_world += body.world_from_body * offset_body;
  body.velocity_body +=
      body.rates_body.cross(offset_body) + body.world_from_body.conjugate() * wind_world;
  return body;
}

/// Force and torque of the air on a hull that moves at `v` and turns at `w`.
Vector6d air_wrench(const Airframe& airframe, const Vector3d& v, const Vector3d& w) {
  const auto resistance = [](const Vector3d& linear, const Vector3d& quadratic, const Vector3d& x) {
    return Vector3d(-(linear.array() + quadratic.array() * x.array().abs()) * x.array());
  };
  Vector6d wrench;
  wrench << resistance(airframe.linear_drag_nspm, airframe.quadratic_drag_kgpm, v),
      resistance(airframe.linear_damping_nms, airframe.quadratic_damping_kgm2, w);
  if (airframe.has_lift) wrench += v.norm() * (airframe.lift * (Vector6d() << v, w).finished());
  return wrench;
}

}  // namespace

/// What follows from the inputs alone. Moments are about the centre of buoyancy.
struct BlimpDynamics::Loading {
  Vector3d mass_kg;  ///< Along each axis, with the air's.
  Vector3d first_moment;
  Matrix3d inertia;
  Matrix3d inverse_reduced_inertia;  ///< Of what is left once translation is eliminated.
  Vector3d thrust = Vector3d::Zero();
  Vector3d thrust_torque = Vector3d::Zero();
};

BlimpDynamics::BlimpDynamics(Airframe airframe, std::vector<Parameter> parameters)
    : airframe_(std::move(airframe)), parameters_(std::move(parameters)) {
  size_t next = 0;
  airframe_.for_each_parameter(
      [&](const Parameter& /*prior*/, double& value) { value = parameters_.at(next++).value; });
  const std::vector<std::string> names = airframe_.input_names();
  const auto index_of = [&](const std::string& name) {
    return size_t(std::ranges::find(names, name) - names.begin());
  };
  for (Thruster& thruster : airframe_.thrusters) {
    thruster.axis.normalize();
    thruster.position_m.z() += airframe_.thruster_height_error_m;
    wiring_.push_back({index_of(thruster.input), index_of(thruster.servo.input)});
  }
  airframe_.up_world.normalize();
  slider_input_ = index_of(airframe_.slider_input);
}

BlimpDynamics::Loading BlimpDynamics::loading_at(std::span<const double> input) const {
  Loading loading{airframe_.added_mass_kg, Vector3d::Zero(), airframe_.inertia_kgm2.asDiagonal()};
  const auto add_mass = [&](double mass_kg, const Vector3d& point) {
    loading.mass_kg.array() += mass_kg;
    loading.first_moment += mass_kg * point;
    loading.inertia += mass_kg * point_inertia(point);
  };
  add_mass(airframe_.mass_kg, airframe_.centre_of_mass_m);
  if (!airframe_.slider_input.empty()) {
    add_mass(airframe_.slider_mass_kg, {input[slider_input_], 0, airframe_.slider_height_m});
  }
  const Matrix3d coupling = Matrix3d::Identity().colwise().cross(loading.first_moment);
  loading.inverse_reduced_inertia =
      (loading.inertia + coupling * loading.mass_kg.cwiseInverse().asDiagonal() * coupling)
          .inverse();

  for (size_t i = 0; i < wiring_.size(); ++i) {
    const Thruster& thruster = airframe_.thrusters[i];
    const Vector3d axis =
        thruster.servo.input.empty() ? thruster.axis : thruster.axis_at(input[wiring_[i].servo]);
    const Vector3d force = thruster.thrust_n_at(input[wiring_[i].thrust]) * axis;
    loading.thrust += force;
    loading.thrust_torque += thruster.position_m.cross(force);
  }
  return loading;
}

void BlimpDynamics::advance(std::span<double> state, std::span<const double> input,
                            double duration_s) const {
  const Loading loading = loading_at(input);
  const Vector3d& moment = loading.first_moment;
  const Vector3d& draught = airframe_.draught_world_mps;
  // Of the centre of buoyancy, with its velocity through the air.
  const auto derivative = [&](const BodyState::Vector& values) {
    const auto [position, world_from_body, v, w] = BodyState::from(values.data());
    const Matrix3d rotation = world_from_body.toRotationMatrix();
    const Vector3d down = -rotation.transpose() * airframe_.up_world;
    const Vector3d momentum = loading.mass_kg.cwiseProduct(v) + w.cross(moment);
    const Vector3d angular_momentum = loading.inertia * w + moment.cross(v);
    const Vector6d air = air_wrench(airframe_, v, w);

    const Vector3d force =
        loading.thrust + air.head<3>() + airframe_.net_weight_n * down - w.cross(momentum);
    const Vector3d torque = loading.thrust_torque + air.tail<3>() +
                            gravity_mps2 * moment.cross(down) - w.cross(angular_momentum) -
                            v.cross(momentum);
    const Vector3d w_rate = loading.inverse_reduced_inertia *
                            (torque - moment.cross(force.cwiseQuotient(loading.mass_kg)));
    const Vector3d v_rate = (force - w_rate.cross(moment)).cwiseQuotient(loading.mass_kg);
    const Quaterniond turn = world_from_body * Quaterniond(0, w.x() / 2, w.y() / 2, w.z() / 2);
    return BodyState{rotation * v + draught, turn, v_rate, w_rate}.vector();
  };
  const BodyState before =
      moved(BodyState::from(state.data()), -airframe_.marker_offset_m, -draught);
  BodyState after = BodyState::from(runge_kutta4(before.vector(), duration_s, derivative).data());
  after.world_from_body.normalize();
  BodyState::Vector::Map(state.data()) = moved(after, airframe_.marker_offset_m, draught).vector();
}

}  // namespace eyas::blimp
