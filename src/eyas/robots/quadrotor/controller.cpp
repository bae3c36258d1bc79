#include "eyas/robots/quadrotor/controller.h"

#include <algorithm>

namespace eyas::quadrotor {

void Gains::describe(Options& options) {
  options.add_vector("kx", kx, "On position. Any gain left at 0 is derived from the airframe",
                     {0, 1e3});
  options.add_vector("kv", kv, "On velocity", {0, 1e3});
  options.add_vector("ki", ki, "On the integral of position", {0, 1e3});
  options.add_vector("kr", kr, "On attitude", {0, 1e4});
  options.add_vector("kom", kom, "On body rates", {0, 1e3});
  options.add("tilt_limit_deg", tilt_limit_deg, "Greatest tilt that is asked for", {5, 85});
}

Gains Gains::completed_for(const Airframe& airframe) const {
  // Motor lag bounds every loop. These put the attitude's slowest pole near 0.4 / lag, and the
  // position's well below that. Yaw has little torque to spend, so it is gentler.
  const double rate = 1 / std::max(airframe.motor_lag_s, 0.035);
  const double damping = std::min(4.8, 0.25 * rate);
  const Vector3d& inertia = airframe.inertia_kgm2;
  Gains gains = *this;
  const auto complete = [](Vector3d& gain, const Vector3d& derived) {
    gain = (gain.array() > 0).select(gain, derived);
  };
  complete(gains.kr, inertia.cwiseProduct(Vector3d(0.55, 0.55, 0.1)) * rate * rate);
  complete(gains.kom, inertia.cwiseProduct(Vector3d(1.6, 1.6, 0.6)) * rate);
  complete(gains.kv, Vector3d(1, 1, 1.25) * damping);
  complete(gains.kx, gains.kv.cwiseAbs2() / 3.2);
  complete(gains.ki, gains.kx.cwiseProduct(gains.kv) / 12);
  return gains;
}

Vector3d So3Command::attitude_error(const Matrix3d& world_from_body) const {
  const Matrix3d body_from_desired = world_from_body.transpose() * world_from_desired;
  const Matrix3d skew = body_from_desired.transpose() - body_from_desired;
  return Vector3d(skew(2, 1), skew(0, 2), skew(1, 0)) / 2;
}

Vector3d So3Command::rates_in(const Matrix3d& world_from_body) const {
  return world_from_body.transpose() * (world_from_desired * rates_desired);
}

Controller::Controller(const Airframe& airframe, const Gains& gains)
    : airframe_(airframe),
      gains_(gains.completed_for(airframe)),
      tilt_slope_(std::tan(radians(gains.tilt_limit_deg))),
      thrusts_from_wrench_(wrench_from_thrusts(airframe).inverse()) {}

[[gnu::flatten]] So3Command Controller::track(const Setpoint& setpoint, const Odometry& odometry,
                                              double step_s) {
  constexpr double integral_limit_mps2 = 3;
  const Motion& wanted = setpoint.motion;
  const Vector3d position_error = wanted.position - odometry.position_world;
  integral_mps2_ = (integral_mps2_ + gains_.ki.cwiseProduct(position_error) * step_s)
                       .cwiseMax(-integral_limit_mps2)
                       .cwiseMin(integral_limit_mps2);
  Vector3d acceleration = gains_.kx.cwiseProduct(position_error) +
                          gains_.kv.cwiseProduct(wanted.velocity - odometry.velocity_world) +
                          integral_mps2_ + wanted.acceleration +
                          airframe_.drag_per_s * wanted.velocity;

  // Scale it down to the tilt limit, and short of free fall, where thrust has no direction.
  const double excess =
      std::max((acceleration.head<2>().norm() / tilt_slope_ - acceleration.z()) / gravity_mps2,
               -acceleration.z() / (0.8 * gravity_mps2));
  acceleration /= std::max(1.0, excess);
  const Vector3d lift = acceleration + gravity_mps2 * Vector3d::UnitZ();

  const Vector3d z = lift.normalized();
  const Vector3d left(-std::sin(setpoint.yaw_rad), std::cos(setpoint.yaw_rad), 0);
  const Vector3d x = left.cross(z).normalized();
  const Vector3d y = z.cross(x);
  const Vector3d tilting = wanted.jerk / lift.norm();
  const Vector3d left_change = setpoint.yaw_rate_radps * Vector3d::UnitZ().cross(left);
  const double yawing = -(left_change.dot(x) - tilting.dot(x) * left.dot(z)) / left.dot(y);
  return {airframe_.mass_kg * lift,
          (Matrix3d() << x, y, z).finished(),
          {-tilting.dot(y), tilting.dot(x), yawing},
          gains_.kr,
          gains_.kom};
}

[[gnu::flatten]] Eigen::Vector4d Controller::rotor_speeds_rpm(const So3Command& command,
                                                              const Odometry& odometry) const {
  const Matrix3d world_from_body = odometry.world_from_body.toRotationMatrix();
  const Vector3d& rates = odometry.rates_body;
  const Vector3d torque = -command.kr.cwiseProduct(command.attitude_error(world_from_body)) -
                          command.kom.cwiseProduct(rates - command.rates_in(world_from_body)) +
                          rates.cross(airframe_.inertia_kgm2.cwiseProduct(rates));

  // When the rotors saturate, yaw gives way first and then thrust, so that it stays upright.
  const Eigen::Vector2d limits_n =
      airframe_.thrust_n_per_rpm2 * airframe_.rotor_range_rpm.cwiseAbs2();
  Eigen::Vector4d thrusts_n = thrusts_from_wrench_.middleCols<2>(1) * torque.head<2>();
  const double spare_n = std::max(0.0, (limits_n[1] - limits_n[0]) / 2 - thrusts_n.maxCoeff());
  const double middle_n = limits_n.mean();
  const double lift_n = std::clamp(command.force_world.dot(world_from_body.col(2)) / 4,
                                   middle_n - spare_n, middle_n + spare_n);
  const double yaw_spare_n = spare_n - std::abs(lift_n - middle_n);
  thrusts_n +=
      (thrusts_from_wrench_.col(3) * torque.z()).cwiseMax(-yaw_spare_n).cwiseMin(yaw_spare_n);
  return ((thrusts_n.array() + lift_n).max(0) / airframe_.thrust_n_per_rpm2).sqrt();
}

}  // namespace eyas::quadrotor
