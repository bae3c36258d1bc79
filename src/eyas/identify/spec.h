#pragma once

#include "eyas/identify/equations.h"
#include "eyas/identify/logs/layout.h"
#include "eyas/identify/residual.h"
#include "eyas/io/files.h"

namespace eyas {

/// What to identify, from which logs, and how.
struct Spec {
  std::string robot;
  std::shared_ptr<const Equations> equations;  ///< Null for `robot: none`.
  std::vector<Parameter> priors;               ///< In the order of `priors_with_actuators`.
  StateSpace space;
  LogLayout layout;
  std::vector<fs::path> train;
  std::vector<fs::path> test;

  double step_s = 0.25;
  std::vector<double> horizons_s{0.25, 1, 2};
  double fit_horizon_s = 2;
  int folds = 5;
  ResidualOptions gp;

  Settings settings;  ///< What all of the above was made from.

  /// The nearest whole number of steps, and at least one.
  Index steps_in(double duration_s) const;
};

/// Opens no log. Throws InputError for a setting that is unknown, missing or out of range.
Spec make_spec(const std::string& origin, const Settings& settings, const FindEquations& find);

/// Reads a YAML file, in which item N of a list of mappings has the keys `list.N.*`, from 1.
Spec read_spec(const fs::path& path, const Settings& overrides, const FindEquations& find);

}  // namespace eyas
