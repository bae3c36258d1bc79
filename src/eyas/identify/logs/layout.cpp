#include "eyas/identify/logs/layout.h"

#include <algorithm>
#include <array>

#include "eyas/core/frames.h"
#include "eyas/core/text.h"

namespace eyas {
namespace {

struct Unit {
  std::string_view name;
  std::string_view si_name;
  double size;
};

constexpr auto units = std::to_array<Unit>({
    {"s", "s", 1},
    {"ms", "s", 1e-3},
    {"us", "s", 1e-6},
    {"ns", "s", 1e-9},
    {"m", "m", 1},
    {"cm", "m", 1e-2},
    {"mm", "m", 1e-3},
    {"ft", "m", 0.3048},
    {"in", "m", 0.0254},
    {"m/s", "m/s", 1},
    {"cm/s", "m/s", 1e-2},
    {"mm/s", "m/s", 1e-3},
    {"ft/s", "m/s", 0.3048},
    {"km/h", "m/s", 1 / 3.6},
    {"rad", "rad", 1},
    {"deg", "rad", radians(1)},
    {"rad/s", "rad/s", 1},
    {"deg/s", "rad/s", radians(1)},
    {"rpm", "rad/s", radians(6)},
    {"N", "N", 1},
    {"mN", "N", 1e-3},
    {"gf", "N", 9.80665e-3},
    {"V", "V", 1},
    {"mV", "V", 1e-3},
});

void add_name(std::vector<NamedColumn>& columns, const std::string& name) {
  if (std::ranges::count(columns, name, &NamedColumn::name) == 0) columns.push_back({name});
}

}  // namespace

void LogLayout::add_names(const std::vector<std::string>& robot_inputs, const Settings& settings) {
  const std::string input_prefix = "columns.inputs.";
  const std::string state_prefix = "columns.states.";
  for (const std::string& name : robot_inputs) add_name(inputs, name);
  for (const Setting& setting : settings) {
    const std::string& key = setting.key;
    if (key.starts_with(input_prefix)) add_name(inputs, key.substr(input_prefix.size()));
    if (key.starts_with(state_prefix)) add_name(states, key.substr(state_prefix.size()));
  }
}

void LogLayout::describe(Options& options) {
  options.add("time.column", time_column, "A table's column of times");
  options.add_choice("time.unit", time_unit, "Unit of that column", units_like("s"));
  options.add("time.rate_hz", rate_hz, "Rate of a table that has no times", {0, 1e6});
  options.add("max_gap_s", max_gap_s, "Longest silence that is bridged; 0: judge by the rate",
              {0, 1e6});
  options.add("smoothing_s", smoothing_s, "Half the span that velocities are derived from", {0, 1});
  options.add("min_height_m", min_height_m, "Leave out what is lower, such as time on the ground");
  options.add_choice("world_frame", world_frame, "enu is any with z up", {"enu", "ned"});
  options.add_choice("body_frame", body_frame, "auto: frd in a ned world", {"auto", "flu", "frd"});
  options.add("topics", topics, "Topics of a standard type, which need no columns");
  for (const BodyColumns& kind : eyas::body_columns()) {
    options.add("columns." + kind.key, body_columns[kind.key], kind.help);
    if (!kind.unit_key.empty() && body_units.emplace(kind.unit_key, kind.si_unit).second) {
      options.add_choice("units." + kind.unit_key, body_units[kind.unit_key], "Unit in the logs",
                         units_like(kind.si_unit));
    }
  }
  const auto add_named = [&](const std::string& prefix, std::vector<NamedColumn>& columns) {
    for (auto& [name, column, unit] : columns) {
      options.add(prefix + name, column, "Column, or topic.field");
      options.add("units." + name, unit, "A unit's name, or a factor");
    }
  };
  add_named("columns.states.", states);
  add_named("columns.inputs.", inputs);
}

const std::vector<BodyColumns>& body_columns() {
  static const std::vector<BodyColumns> kinds{
      {"position", Quantity::position, 3, "position", "m", "x, y, z in the world"},
      {"rpy", Quantity::attitude, 3, "rpy", "rad", "Roll, pitch, yaw"},
      {"quaternion_xyzw", Quantity::attitude, 4, "", "", "Attitude, scalar last"},
      {"quaternion_wxyz", Quantity::attitude, 4, "", "", "Attitude, scalar first"},
      {"velocity_body", Quantity::velocity, 3, "velocity", "m/s", "Along the body's axes"},
      {"velocity_world", Quantity::velocity, 3, "velocity", "m/s", "Along the world's axes"},
      {"rates_body", Quantity::rates, 3, "rates", "rad/s", "About the body's axes"},
  };
  return kinds;
}

Quantity quantity_of(const std::string& key) {
  return std::ranges::find(body_columns(), key, &BodyColumns::key)->quantity;
}

std::optional<double> unit_size(const std::string& unit) {
  const auto found = std::ranges::find(units, unit, &Unit::name);
  return found == units.end() ? parse_number(unit) : found->size;
}

std::vector<std::string> units_like(const std::string& si_unit) {
  std::vector<std::string> names;
  for (const Unit& unit : units) {
    if (unit.si_name == si_unit) names.emplace_back(unit.name);
  }
  return names;
}

}  // namespace eyas
