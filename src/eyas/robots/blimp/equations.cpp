#include "eyas/robots/blimp/equations.h"

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/robots/blimp/dynamics.h"

namespace eyas::blimp {
namespace {

void check(const std::vector<Thruster>& thrusters) {
  if (thrusters.empty()) throw InputError("a blimp needs an `airframe` or a list of `thrusters`");
  for (size_t i = 0; i < thrusters.size(); ++i) {
    const auto require = [&](bool condition, std::string_view cause) {
      if (!condition) throw InputError(fmt::format("thruster {} {}", i + 1, cause));
    };
    const Thruster& thruster = thrusters[i];
    require(!thruster.input.empty(), "needs the name of its `input`");
    require(!thruster.axis.isZero() && !thruster.servo.axis.isZero(), "has an axis of no length");
    require(thruster.command[0] != thruster.command[1] &&
                thruster.servo.command[0] != thruster.servo.command[1],
            "needs two different values in `command`");
  }
}

class BlimpEquations final : public Equations {
 public:
  void describe(Options& options, const Settings& settings) override {
    options.add_choice("airframe", preset_, "What the rest amends", Airframe::preset_names());
    if (const Setting* preset = last_setting(settings, "airframe")) options.apply(*preset);
    airframe_ = Airframe::preset(preset_);

    const auto key_of = [](size_t index) { return fmt::format("thrusters.{}", index + 1); };
    for (size_t i = airframe_.thrusters.size(); i < max_list_items; ++i) {
      const std::string prefix = key_of(i) + '.';
      if (std::ranges::any_of(settings, [&](auto& s) { return s.key.starts_with(prefix); })) {
        airframe_.thrusters.resize(i + 1);
      }
    }
    for (size_t i = 0; i < airframe_.thrusters.size(); ++i) {
      options.add_group(key_of(i), airframe_.thrusters[i]);
    }
    options.add("lift", airframe_.has_lift, "Whether wings or fins make lift");
    options.add("slider", airframe_.slider_input, "Name of the input that slides a mass along x");
  }

  std::vector<std::string> input_names() const override { return airframe_.input_names(); }

  std::vector<Parameter> priors() const override {
    check(airframe_.thrusters);
    std::vector<Parameter> priors;
    Airframe(airframe_).for_each_parameter(
        [&](const Parameter& prior, double& /*value*/) { priors.push_back(prior); });
    return priors;
  }

  std::shared_ptr<const Dynamics> dynamics(std::vector<Parameter> parameters) const override {
    return std::make_shared<BlimpDynamics>(airframe_, std::move(parameters));
  }

  const Airframe& airframe() const { return airframe_; }

  TimeScales time_scales() const override {
    return {.integration_s = 0.09, .horizon_s = 2, .lag_s = 0.1};
  }

 private:
  std::string preset_ = "custom";
  Airframe airframe_;
};

}  // namespace

std::unique_ptr<Equations> make_equations() { return std::make_unique<BlimpEquations>(); }

const Airframe& airframe_of(const Equations& equations) {
  return dynamic_cast<const BlimpEquations&>(equations).airframe();
}

}  // namespace eyas::blimp
