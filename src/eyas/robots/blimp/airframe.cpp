#include "eyas/robots/blimp/airframe.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace eyas::blimp {
namespace {

/// The gondola of Ko et al. (2007): two ducted fans that turn together, and a fan in the tail.
Airframe vectored() {
  const Thruster::Servo tilt{.input = "tilt"};
  return {.thrusters = {
              {.input = "fans", .position_m = {0, 0.08, -0.3}, .servo = tilt},
              {.input = "fans", .position_m = {0, -0.08, -0.3}, .servo = tilt},
              {.input = "tail",
               .position_m = {-0.6, 0, -0.1},
               .axis = -Vector3d::UnitY(),
               .thrust_n = 0.025},
          }};
}

/// The winged RGBlimp of Zhu et al. (2024), by its published masses. Commands are calibrated
/// thrusts.
Airframe twin_propeller() {
  const auto propeller = [](const std::string& input, double y_m) {
    return Thruster{input, {0.075, y_m, -0.238}, Vector3d::UnitX(), {0, 0.06}, 0.06, 0, 0.05,
                    0.7,   /*reversible=*/false};
  };
  return {.mass_kg = 0.10482,
          .net_weight_n = 0.067,
          .centre_of_mass_m = {-0.0432, 0, -0.008},
          .added_mass_kg = {0.03, 0.06, 0.1},
          .inertia_kgm2 = {0.03, 0.015, 0.01},
          .quadratic_drag_kgpm = {0.04, 0.1, 0.3},
          .linear_damping_nms = {0.05, 0.026, 0.014},
          .has_lift = true,
          .slider_input = "mass_offset",
          .slider_mass_kg = 0.05407,
          .slider_height_m = -0.238,
          .thrusters = {propeller("left_thrust", 0.15), propeller("right_thrust", -0.15)}};
}

/// Left-right symmetry parts the motion in two. Only forward speed crosses over, by faulty trim.
void for_each_lift_term(Airframe& airframe, const Airframe::Visitor& visit) {
  constexpr std::array effects{"x", "y", "z", "roll", "pitch", "yaw"};
  constexpr std::array causes{"u", "v", "w", "p", "q", "r"};
  constexpr double arm_m = 0.3;
  const double force_kgpm = airframe.quadratic_drag_kgpm.maxCoeff();
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column < 6; ++column) {
      const bool is_trim = column == 0 && row % 2 == 1;
      if ((row % 2 != column % 2 && !is_trim) || (row == 0 && column == 0)) continue;
      const int arms = row / 3 + column / 3;
      const double spread = force_kgpm * std::pow(arm_m, arms) * (is_trim ? 0.03 : 0.5);
      const std::string name = fmt::format("lift_{}_by_{}_{}", effects[row], causes[column],
                                           std::array{"kgpm", "kg", "kgm"}[arms]);
      double& value = airframe.lift(row, column);
      if (row == column) {
        // A term on the diagonal is a drag, which must not feed the motion.
        visit({name, -spread / 2, {-100 * spread, 0}, spread / 2}, value);
      } else {
        visit({name, value, {-20 * spread, 20 * spread}, spread}, value);
      }
    }
  }
}

}  // namespace

void Thruster::describe(Options& options) {
  options.add("input", input, "Name of its command");
  options.add_vector("position_m", position_m, "From the centre of buoyancy", {-100, 100});
  options.add_vector("axis", axis, "Direction of forward thrust");
  options.add_vector("command", command, "Commands for no thrust and for thrust_n");
  options.add("thrust_n", thrust_n, "A guess at its full thrust", {1e-4, 1e3});
  options.add("tolerance", tolerance, "The share by which its curve may be wrong", {0, 2});
  options.add("reversible", reversible, "Whether a controller may run it backward");
  options.add("servo.input", servo.input, "Name of the servo's command");
  options.add_vector("servo.axis", servo.axis, "What the servo turns it about");
  options.add_vector("servo.command", servo.command, "Two commands of the servo");
  options.add_vector("servo.angle_deg", servo.angle_deg, "Its angles at those commands");
}

double Thruster::thrust_n_at(double given_command) const {
  const double effort = (given_command - command[0]) / (command[1] - command[0]);
  const double forward_n = thrust_n * effort * std::lerp(1.0, std::abs(effort), curvature);
  return effort < 0 ? reverse_share * forward_n : forward_n;
}

Vector3d Thruster::axis_at(double servo_command) const {
  const double share = (servo_command - servo.command[0]) / (servo.command[1] - servo.command[0]);
  const double angle_rad = radians(std::lerp(servo.angle_deg[0], servo.angle_deg[1], share));
  return Eigen::AngleAxisd(angle_rad + servo.trim_rad, servo.axis.normalized()) * axis;
}

const std::vector<std::string>& Airframe::preset_names() {
  static const std::vector<std::string> names{"custom", "vectored", "twin-propeller"};
  return names;
}

Airframe Airframe::preset(const std::string& name) {
  if (name == "vectored") return vectored();
  return name == "twin-propeller" ? twin_propeller() : Airframe{};
}

std::vector<std::string> Airframe::input_names() const {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (const Thruster& thruster : thrusters) {
    add(thruster.input);
    add(thruster.servo.input);
  }
  add(slider_input);
  return names;
}

std::vector<Parameter> Airframe::parameters() const {
  std::vector<Parameter> all;
  Airframe(*this).for_each_parameter(
      [&](const Parameter& prior, double& value) { all.emplace_back(prior).value = value; });
  return all;
}

void Airframe::for_each_parameter(const Visitor& visit) {
  const auto add = [&](const std::string& name, double& value, Range bounds, double spread) {
    visit({name, value, bounds, spread}, value);
  };
  const auto add_positive = [&](std::string_view name, std::string_view unit, Vector3d& values) {
    for (int i = 0; i < 3; ++i) {
      add(fmt::format("{}_{}_{}", name, "xyz"[i], unit), values[i], {0, 1e3}, values[i]);
    }
  };
  const auto add_point = [&](std::string_view name, Vector3d& point, const Vector3d& spread) {
    for (int i = 0; i < 3; ++i) {
      add(fmt::format("{}_{}_m", name, "xyz"[i]), point[i], {-10, 10}, spread[i]);
    }
  };
  // Motion fixes only the ratios of masses and forces, so the weighed mass sets their scale.
  add("mass_kg", mass_kg, {1e-3, 1e3}, 0);
  add("net_weight_n", net_weight_n, {-100, 100}, 0.02);
  add_point("centre_of_mass", centre_of_mass_m, {0.02, 0.01, 0.05});
  add_positive("added_mass", "kg", added_mass_kg);
  add_positive("inertia", "kgm2", inertia_kgm2);
  add_positive("linear_drag", "nspm", linear_drag_nspm);
  add_positive("quadratic_drag", "kgpm", quadratic_drag_kgpm);
  add_positive("linear_damping", "nms", linear_damping_nms);
  add_positive("quadratic_damping", "kgm2", quadratic_damping_kgm2);
  add_point("marker_offset", marker_offset_m, {0.1, 0.03, 0.2});
  add("draught_x_mps", draught_world_mps.x(), {-20, 20}, 0.03);
  add("draught_y_mps", draught_world_mps.y(), {-20, 20}, 0.03);
  add("up_world_x", up_world.x(), {-0.2, 0.2}, 0.005);
  add("up_world_y", up_world.y(), {-0.2, 0.2}, 0.005);
  if (has_lift) for_each_lift_term(*this, visit);
  if (!slider_input.empty()) {
    add("slider_mass_kg", slider_mass_kg, {0, 1e3}, 0.1 * slider_mass_kg);
    add("slider_height_m", slider_height_m, {-10, 10}, 0);
  }
  add("thruster_height_error_m", thruster_height_error_m, {-10, 10}, 0.05);
  for (size_t i = 0; i < thrusters.size(); ++i) {
    Thruster& thruster = thrusters[i];
    const std::string prefix = fmt::format("thruster{}_", i + 1);
    add(prefix + "thrust_n", thruster.thrust_n, {0, 1e4}, thruster.tolerance * thruster.thrust_n);
    add(prefix + "curvature", thruster.curvature, {-1, 1.5}, thruster.tolerance);
    add(prefix + "reverse_share", thruster.reverse_share, {0, 2}, 0.3);
    if (thruster.servo.input.empty()) continue;
    add(prefix + "servo_trim_rad", thruster.servo.trim_rad, {-pi, pi}, 0.1);
  }
}

}  // namespace eyas::blimp
