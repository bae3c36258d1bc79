#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "eyas/core/options.h"

namespace eyas {

/// An input, or a state of `robot: none`.
struct NamedColumn {
  std::string name;
  std::string column;  ///< Empty if one of the layout's topics is to supply it.
  std::string unit = "1";
};

/// Where a spec finds each quantity in its logs, and in what units and frames.
struct LogLayout {
  std::string origin;  ///< The spec, for messages.

  std::string time_column;
  std::string time_unit = "s";
  double rate_hz = 0;
  double max_gap_s = 0;
  double smoothing_s = 0.05;
  double min_height_m = std::numeric_limits<double>::lowest();

  std::string world_frame = "enu";
  std::string body_frame = "auto";
  std::vector<std::string> topics;
  std::map<std::string, std::vector<std::string>> body_columns;  ///< By `BodyColumns::key`.
  std::map<std::string, std::string> body_units;                 ///< By `BodyColumns::unit_key`.
  std::vector<NamedColumn> inputs;
  std::vector<NamedColumn> states;

  /// Lists `robot_inputs`, then the other inputs and the states that `settings` name.
  void add_names(const std::vector<std::string>& robot_inputs, const Settings& settings);
  void describe(Options& options);

  /// Tables need to be told their time. Bags and flight logs carry their own.
  bool is_table() const { return !time_column.empty() || rate_hz > 0; }
};

enum class Quantity { position, attitude, velocity, rates, input, state };

/// One way to log a part of a rigid body's state.
struct BodyColumns {
  std::string key;
  Quantity quantity;
  size_t count;
  std::string unit_key;  ///< Empty if it has no unit.
  std::string si_unit;
  std::string help;
};
const std::vector<BodyColumns>& body_columns();

/// `key` must be one of `body_columns()`.
Quantity quantity_of(const std::string& key);

/// The size in SI of `unit`, which is a name such as `mm` or is itself a number.
std::optional<double> unit_size(const std::string& unit);

/// The names of the units that measure the same thing as `si_unit`.
std::vector<std::string> units_like(const std::string& si_unit);

}  // namespace eyas
