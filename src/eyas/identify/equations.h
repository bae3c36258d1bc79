#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "eyas/core/options.h"
#include "eyas/sim/dynamics.h"

namespace eyas {

/// What a robot supplies in order to be identified: equations of motion with unknown parameters.
/// Their state is a `BodyState`. Identification itself delays and lags their inputs.
class Equations {
 public:
  struct TimeScales {
    double integration_s;  ///< The longest step that `Dynamics::advance` takes well.
    double horizon_s;      ///< How far ahead an open-loop prediction means something.
    double lag_s;          ///< A guess at the actuators' time constant.
  };

  virtual ~Equations() = default;

  /// Adds the robot's own keys of a spec. `settings` are about to be applied to them, and are given
  /// so that a preset or the length of a list can decide which keys there are.
  virtual void describe(Options& options, const Settings& settings) = 0;

  /// In the order that the dynamics take them. Further inputs may follow, which they ignore.
  virtual std::vector<std::string> input_names() const = 0;

  /// First guesses, strictly inside their bounds, with their spreads. Throws InputError if the
  /// settings do not describe a whole robot.
  virtual std::vector<Parameter> priors() const = 0;

  /// `parameters` begin with those of `priors`, in the same order.
  virtual std::shared_ptr<const Dynamics> dynamics(std::vector<Parameter> parameters) const = 0;

  virtual TimeScales time_scales() const = 0;
};

/// The most items that a list of mappings in a spec may have.
inline constexpr size_t max_list_items = 32;

/// The setting of `key` that takes effect, or null.
inline const Setting* last_setting(const Settings& settings, const std::string& key) {
  const auto found = std::ranges::find(settings.rbegin(), settings.rend(), key, &Setting::key);
  return found == settings.rend() ? nullptr : &*found;
}

/// Makes the equations of the robot that a setting names, or throws InputError.
using FindEquations = std::function<std::unique_ptr<Equations>(const Setting& robot)>;

}  // namespace eyas
