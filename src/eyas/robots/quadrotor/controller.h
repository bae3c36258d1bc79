#pragma once

#include "eyas/robots/quadrotor/dynamics.h"
#include "eyas/robots/quadrotor/onboard/sensors.h"
#include "eyas/robots/quadrotor/onboard/tracker.h"

namespace eyas::quadrotor {

/// kr_mav_control's gains, under its names. A gain of 0 stands for one derived from the airframe.
struct Gains {
  Vector3d kx = Vector3d::Zero();
  Vector3d kv = Vector3d::Zero();
  Vector3d ki = Vector3d::Zero();
  Vector3d kr = Vector3d::Zero();
  Vector3d kom = Vector3d::Zero();
  double tilt_limit_deg = 62;

  void describe(Options& options);

  /// With each 0 replaced by a gain that suits the airframe's inertia and motor lag.
  Gains completed_for(const Airframe& airframe) const;
};

/// What the position loop hands to the attitude loop.
struct So3Command {
  Vector3d force_world;
  Matrix3d world_from_desired;
  Vector3d rates_desired;
  Vector3d kr, kom;

  /// Both are in the frame of a body at `world_from_body`.
  Vector3d attitude_error(const Matrix3d& world_from_body) const;
  Vector3d rates_in(const Matrix3d& world_from_body) const;
};

/// The geometric controller on SO(3) of Lee, Leok and McClamroch, as kr_mav_control has it.
class Controller {
 public:
  /// `airframe` is what the controller believes, which the real one may differ from.
  Controller(const Airframe& airframe, const Gains& gains);

  So3Command track(const Setpoint& setpoint, const Odometry& odometry, double step_s);
  Eigen::Vector4d rotor_speeds_rpm(const So3Command& command, const Odometry& odometry) const;

 private:
  Airframe airframe_;
  Gains gains_;
  double tilt_slope_;
  Eigen::Matrix4d thrusts_from_wrench_;
  Vector3d integral_mps2_ = Vector3d::Zero();
};

}  // namespace eyas::quadrotor
