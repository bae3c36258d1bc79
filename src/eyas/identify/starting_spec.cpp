#include "eyas/identify/starting_spec.h"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/stlemitter.h>

#include "eyas/identify/logs/layout.h"
#include "eyas/identify/logs/standard_topics.h"

namespace eyas {
namespace {

using Names = std::vector<std::string>;

/// One line of YAML, whatever the text holds.
template <class Value>
std::string yaml(const Value& value) {
  YAML::Emitter emitter;
  emitter << YAML::Flow << value;
  return emitter.c_str();
}

/// The columns that are called `prefix` and then each of `suffixes`, but for case and punctuation,
/// for the first of `prefixes` that has them all. Empty if none does.
Names find_columns(const Names& columns, const Names& prefixes, const Names& suffixes) {
  const auto plain = [](std::string name) {
    std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    for (char& letter : name) letter = char(std::tolower(letter));
    return name;
  };
  for (const std::string& prefix : prefixes) {
    Names found;
    for (const std::string& suffix : suffixes) {
      const auto column = std::ranges::find(columns, prefix + suffix, plain);
      if (column != columns.end()) found.push_back(*column);
    }
    if (found.size() == suffixes.size()) return found;
  }
  return {};
}

std::string table_layout(const Names& columns) {
  const Names xyz{"x", "y", "z"};
  const Names time = find_columns(columns, {"t", "time", "times", "timestamp", "stamp"}, {""});
  std::string text = time.empty() ? "time: {rate_hz: RATE}  # Or {column: NAME, unit: s}.\n"
                                  : fmt::format("time:\n  column: {}\n  unit: s\n", yaml(time[0]));
  text += "world_frame: enu  # Or ned, if z points down.\ncolumns:\n";
  const auto add = [&](const std::string& key, const Names& found, const std::string& blank) {
    text += found.empty() ? fmt::format("  # {}: {}\n", key, blank)
                          : fmt::format("  {}: {}\n", key, yaml(found));
  };
  add("position", find_columns(columns, {"", "p", "pos", "position"}, xyz), "[X, Y, Z]");
  const Names quaternion =
      find_columns(columns, {"q", "quat", "orientation"}, {"x", "y", "z", "w"});
  if (quaternion.empty()) {
    add("rpy", find_columns(columns, {""}, {"roll", "pitch", "yaw"}), "[ROLL, PITCH, YAW]");
  } else {
    add("quaternion_xyzw", quaternion, "");
  }
  add("velocity_world", find_columns(columns, {"v", "vel", "velocity"}, xyz), "[VX, VY, VZ]");
  add("rates_body", find_columns(columns, {"w", "gyro", "imugyro", "rate"}, xyz), "[P, Q, R]");
  return text + "  # inputs: {NAME: COLUMN}\n# units: {position: mm, rpy: deg}\n";
}

/// Lists the standard topics that add something to those before them.
std::string topic_layout(const std::vector<TopicSummary>& topics) {
  Names chosen;
  std::set<Quantity> held;
  for (const StandardTopic& standard : standard_topics()) {
    for (const TopicSummary& topic : topics) {
      if (find_standard_topic(topic.type) != &standard) continue;
      const size_t before = held.size();
      for (const auto& [key, fields] : standard.columns) held.insert(quantity_of(key));
      if (!standard.input_array.empty()) held.insert(Quantity::input);
      if (held.size() > before) chosen.push_back(topic.name);
    }
  }
  std::string text = chosen.empty() ? "" : fmt::format("topics: {}\n", yaml(chosen));
  text += "# columns:\n";
  if (!held.contains(Quantity::position)) text += "#   position: [TOPIC.X, TOPIC.Y, TOPIC.Z]\n";
  if (!held.contains(Quantity::attitude)) text += "#   rpy: [TOPIC.ROLL, TOPIC.PITCH, TOPIC.YAW]\n";
  return text + "#   inputs: {NAME: TOPIC.FIELD}\n";
}

}  // namespace

std::string starting_spec(const fs::path& log, const LogSummary& summary) {
  const bool is_table = summary.format == "csv" && !summary.topics.empty();
  return fmt::format(
      "robot: none  # Or a robot's name, to fit its physics too.\n{}train: {}\n",
      is_table ? table_layout(summary.topics[0].fields) : topic_layout(summary.topics),
      yaml(Names{fs::absolute(log).lexically_normal().string()}));
}

}  // namespace eyas
