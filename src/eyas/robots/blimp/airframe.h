#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "eyas/core/frames.h"
#include "eyas/core/options.h"
#include "eyas/sim/dynamics.h"

namespace eyas::blimp {

/// A propeller, which a servo may turn. Commands can be in any unit, such as PWM.
struct Thruster {
  struct Servo {
    std::string input;  ///< Empty if there is no servo.
    Vector3d axis = -Vector3d::UnitY();
    std::array<double, 2> command{-1, 1};
    std::array<double, 2> angle_deg{-180, 180};  ///< At those two commands.
    double trim_rad = 0;
  };

  std::string input;
  Vector3d position_m = Vector3d::Zero();
  Vector3d axis = Vector3d::UnitX();
  std::array<double, 2> command{0, 1};  ///< For no thrust and for `thrust_n`.
  double thrust_n = 0.035;
  double curvature = 0.5;      ///< 0 if thrust is linear in the command, and 1 if quadratic.
  double tolerance = 0.3;      ///< The share by which that curve may be wrong.
  double reverse_share = 0.7;  ///< Thrust backward over thrust forward.
  bool reversible = true;      ///< Whether a controller may command thrust backward.
  Servo servo;

  void describe(Options& options);
  double thrust_n_at(double given_command) const;
  Vector3d axis_at(double servo_command) const;
};

/// Positions are in the body frame, from the centre of buoyancy. The defaults are an indoor blimp.
struct Airframe {
  using Visitor = std::function<void(const Parameter& prior, double& value)>;

  double mass_kg = 0.184;   ///< With the gas, and without the slider.
  double net_weight_n = 0;  ///< Weight less buoyancy.
  Vector3d centre_of_mass_m{0, 0, -0.1};
  Vector3d added_mass_kg{0.033, 0.129, 0.129};
  Vector3d inertia_kgm2{0.01, 0.02, 0.02};  ///< About the centre of mass, with the air's.
  Vector3d linear_drag_nspm = Vector3d::Constant(0.01);
  Vector3d quadratic_drag_kgpm{0.07, 0.28, 0.22};
  Vector3d linear_damping_nms = Vector3d::Constant(0.003);
  Vector3d quadratic_damping_kgm2 = Vector3d::Constant(0.003);
  Vector3d marker_offset_m = Vector3d::Zero();    ///< The point whose motion is logged.
  Vector3d draught_world_mps = Vector3d::Zero();  ///< The room's steady, level wind.
  Vector3d up_world = Vector3d::UnitZ();          ///< Motion capture is never quite level.

  /// Whether wings or fins add the wrench `airspeed * lift * (velocity, rates)`.
  bool has_lift = false;
  Eigen::Matrix<double, 6, 6> lift = Eigen::Matrix<double, 6, 6>::Zero();

  /// A mass that slides along x, to where its input says in metres.
  std::string slider_input;
  double slider_mass_kg = 0.05;
  double slider_height_m = -0.2;

  std::vector<Thruster> thrusters;
  double thruster_height_error_m = 0;

  static const std::vector<std::string>& preset_names();
  static Airframe preset(const std::string& name);

  /// Each once: those of the thrusters and their servos in order, then the slider's.
  std::vector<std::string> input_names() const;

  /// Calls `visit` for each parameter, with a prior that is centred on its value.
  void for_each_parameter(const Visitor& visit);

  /// Those priors, with the values that it has.
  std::vector<Parameter> parameters() const;
};

}  // namespace eyas::blimp
