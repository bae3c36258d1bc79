#include "eyas/robots/quadrotor/identification.h"

#include <array>

#include "eyas/core/error.h"
#include "eyas/identify/model_folder.h"

namespace eyas::quadrotor {
namespace {

using Eigen::Array4d;

/// Inputs come in PX4's order. This is the input of each of `State::rotors`.
constexpr std::array input_of_rotor{2, 1, 3, 0};
constexpr int battery_input = 4;

/// An airframe, and how its logged commands set the speeds of its rotors.
struct FittedVehicle {
  Airframe airframe;
  Eigen::Vector2d command = Eigen::Vector2d::Zero();  ///< At the two ends of the rotors' range.
  double battery_v = 0;
  double command_exponent = 1;
  double battery_exponent = 1;
  Vector3d trim =
      Vector3d::Zero();  ///< Shares of speed by which the rotors roll, pitch and yaw it.

  /// Calls `visit(prior, value)` for each parameter.
  template <class Visit>
  void for_each_parameter(const Visit& visit) {
    const auto add = [&](const std::string& name, double& value, Range bounds, double spread) {
      visit(Parameter{name, value, bounds, spread}, value);
    };
    const auto add_positive = [&](const std::string& name, double& value) {
      add(name, value, {0, 10 * value}, value / 2);
    };
    // Motion fixes only the ratios of masses and forces, so the weighed mass sets their scale.
    add("mass_kg", airframe.mass_kg, {0, 100}, 0);
    add_positive("thrust_n_per_rpm2", airframe.thrust_n_per_rpm2);
    add_positive("torque_per_thrust_m", airframe.torque_per_thrust_m);
    airframe.drag_per_s = std::max(airframe.drag_per_s, 0.01);
    add("drag_per_s", airframe.drag_per_s, {0, 10}, airframe.drag_per_s);
    for (int i = 0; i < 3; ++i) {
      add_positive(std::string("inertia_") + "xyz"[i] + "_kgm2", airframe.inertia_kgm2[i]);
    }
    for (int i = 0; i < 3; ++i) add(std::string("trim_") + "xyz" [i], trim[i], { -0.3, 0.3 }, 0.03);
    if (!command.isZero()) add("command_exponent", command_exponent, {0.2, 2}, 0.3);
    if (battery_v > 0) add("battery_exponent", battery_exponent, {0, 2}, 0.4);
  }

  FittedVehicle with(const std::vector<Parameter>& parameters) const {
    FittedVehicle fitted = *this;
    size_t next = 0;
    fitted.for_each_parameter(
        [&](const Parameter& /*prior*/, double& value) { value = parameters.at(next++).value; });
    fitted.airframe.motor_lag_s =
        std::max(parameters.at(next).value + parameters.at(next + 1).value, 0.005);
    return fitted;
  }

  /// What trim and the battery multiply each rotor's speed by.
  Array4d gains(const double* inputs) const {
    const Array4d imbalance =
        wrench_from_thrusts(airframe).bottomRows<3>().cwiseSign().transpose() * trim;
    const double charge = battery_v > 0 ? std::max(inputs[battery_input] / battery_v, 0.1) : 1;
    return (1 + imbalance) * std::pow(charge, battery_exponent);
  }

  Array4d speeds_rpm(const double* inputs) const {
    const Array4d given = Array4d::Map(inputs)(input_of_rotor);
    const Eigen::Vector2d& range = airframe.rotor_range_rpm;
    if (command.isZero()) return gains(inputs) * given;
    const Array4d effort = ((given - command[0]) / (command[1] - command[0])).max(0);
    return gains(inputs) * (range[0] + (range[1] - range[0]) * effort.pow(command_exponent));
  }

  /// The inverse of `speeds_rpm`, which changes only the rotors' inputs.
  void set_inputs(const Array4d& speeds_rpm, double* inputs) const {
    Array4d given = speeds_rpm / gains(inputs);
    if (!command.isZero()) {
      const Eigen::Vector2d& range = airframe.rotor_range_rpm;
      const Array4d share = ((given - range[0]) / (range[1] - range[0])).max(0);
      given = command[0] + (command[1] - command[0]) * share.pow(1 / command_exponent);
    }
    Array4d::Map(inputs)(input_of_rotor) = given;
  }
};

BodyState body_of(const State& state) {
  return {state.position(), state.orientation(), state.orientation().conjugate() * state.velocity(),
          state.rates()};
}

/// The simulator's equations. Its inputs have been lagged already, so the rotors obey at once.
class VehicleDynamics final : public Dynamics {
 public:
  VehicleDynamics(const FittedVehicle& guess, std::vector<Parameter> parameters)
      : vehicle_(guess.with(parameters)), parameters_(std::move(parameters)) {}

  const std::vector<Parameter>& parameters() const override { return parameters_; }

  void advance(std::span<double> values, std::span<const double> input,
               double duration_s) const override {
    const BodyState body = BodyState::from(values.data());
    const Eigen::Vector4d speeds_rpm = vehicle_.speeds_rpm(input.data());
    State state;
    state << body.position_world, body.velocity_world(), body.world_from_body.coeffs(),
        body.rates_body, speeds_rpm;
    state = runge_kutta4(state, duration_s, [&](const State& at) {
      return derivative<double>(vehicle_.airframe, at, speeds_rpm);
    });
    state.orientation().normalize();
    BodyState::Vector::Map(values.data()) = body_of(state).vector();
  }

 private:
  FittedVehicle vehicle_;
  std::vector<Parameter> parameters_;
};

class VehicleEquations final : public Equations {
 public:
  const FittedVehicle& guess() const { return guess_; }

  void describe(Options& options, const Settings& /*settings*/) override {
    options.add_group("airframe", guess_.airframe);
    options.add_vector("command", guess_.command,
                       "Commands at the ends of airframe.rotor_range_rpm, unless they are rpm");
    options.add("battery_v", guess_.battery_v, "The voltage of that range, if voltage is logged",
                {0, 1000});
  }

  std::vector<std::string> input_names() const override {
    std::vector<std::string> names{"front_right", "rear_left", "front_left", "rear_right"};
    if (guess_.battery_v > 0) names.emplace_back("battery");
    return names;
  }

  std::vector<Parameter> priors() const override {
    guess_.airframe.check();
    if (!guess_.command.isZero() && guess_.command[0] == guess_.command[1]) {
      throw InputError("`command` needs two different values");
    }
    std::vector<Parameter> priors;
    FittedVehicle(guess_).for_each_parameter(
        [&](const Parameter& prior, double& /*value*/) { priors.push_back(prior); });
    return priors;
  }

  std::shared_ptr<const Dynamics> dynamics(std::vector<Parameter> parameters) const override {
    return std::make_shared<VehicleDynamics>(guess_, std::move(parameters));
  }

  TimeScales time_scales() const override {
    return {.integration_s = 0.021, .horizon_s = 0.25, .lag_s = guess_.airframe.motor_lag_s};
  }

 private:
  FittedVehicle guess_;
};

StoredModel load_quadrotor(const fs::path& folder) {
  const auto require_quadrotor = [&](const std::string& robot) {
    if (robot == "quadrotor") return;
    throw InputError(folder.string() + ": a model with `robot: " + robot + "`, not a quadrotor's");
  };
  StoredModel stored = load_model(folder, [&](const Setting& robot) {
    require_quadrotor(robot.values[0]);
    return make_equations();
  });
  require_quadrotor(stored.spec.robot);
  return stored;
}

}  // namespace

std::unique_ptr<Equations> make_equations() { return std::make_unique<VehicleEquations>(); }

struct IdentifiedAirframe::Fitted {
  StoredModel stored;
  FittedVehicle vehicle = dynamic_cast<const VehicleEquations&>(*stored.spec.equations)
                              .guess()
                              .with(stored.belief.estimates());
};

IdentifiedAirframe::IdentifiedAirframe(const fs::path& folder)
    : fitted_(std::make_shared<Fitted>(Fitted{load_quadrotor(folder)})) {}

void IdentifiedAirframe::apply_to(Airframe& airframe) const {
  const double radius_m = airframe.radius_m;
  airframe = fitted_->vehicle.airframe;
  airframe.radius_m = radius_m;
}

Airframe IdentifiedAirframe::draw(Random& random) const {
  return fitted_->vehicle.with(fitted_->stored.belief.draw(random)).airframe;
}

Vector3d IdentifiedAirframe::residual_world(const State& state) const {
  VectorXd inputs = fitted_->stored.typical_inputs();
  fitted_->vehicle.set_inputs(state.rotors(), inputs.data());
  return fitted_->stored.residual_acceleration_world(body_of(state), inputs);
}

}  // namespace eyas::quadrotor
