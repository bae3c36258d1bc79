#include "eyas/identify/logs/sources.h"

#include <algorithm>

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/core/text.h"
#include "eyas/identify/logs/standard_topics.h"
#include "eyas/io/logs/log.h"

namespace eyas {
namespace {

class SourceList {
 public:
  explicit SourceList(const LogLayout& layout) : layout_(layout) {}

  void add_body_columns() {
    for (const BodyColumns& kind : body_columns()) {
      const std::vector<std::string>& columns = layout_.body_columns.at(kind.key);
      if (columns.empty()) continue;
      if (columns.size() != kind.count) {
        refuse(fmt::format("columns.{} must name {} columns", kind.key, kind.count));
      }
      if (const Source* other = find(kind.quantity)) {
        refuse(fmt::format("give columns.{} or columns.{}, not both", other->key, kind.key));
      }
      const std::string unit = kind.unit_key.empty() ? "1" : layout_.body_units.at(kind.unit_key);
      add(kind.quantity, kind.key, columns, unit);
    }
  }

  /// A topic supplies only what neither the columns nor an earlier topic did.
  void add_topics(const fs::path& log) {
    if (layout_.topics.empty()) return;
    if (layout_.is_table()) refuse("`time` is for tables and `topics` for other logs; drop one");
    const LogSummary summary = summarise_log(log);
    for (const std::string& name : layout_.topics) {
      const StandardTopic& standard = standard_topic(summary, log, name);
      if (input_prefix_.empty() && !standard.input_array.empty()) {
        input_prefix_ = name + '.' + standard.input_array;
      }
      for (const auto& [key, fields] : standard.columns) {
        const Quantity quantity = quantity_of(key);
        if (find(quantity) != nullptr) continue;
        sources_.push_back({quantity, key, name, fields, 1, standard.is_ned || world_is_ned(),
                            standard.is_ned || body_is_frd(), true});
      }
    }
  }

  void add_states() {
    if (!layout_.states.empty() && !sources_.empty()) {
      refuse("give either a body's position and attitude or columns.states, not both");
    }
    for (const auto& [name, column, unit] : layout_.states) {
      add(Quantity::state, name, {column}, unit);
    }
    if (!layout_.states.empty()) return;
    if (find(Quantity::position) == nullptr) {
      refuse("no position: give columns.position, or a topic that holds one");
    }
    if (find(Quantity::attitude) == nullptr) {
      refuse("no attitude: give columns.rpy, a quaternion's columns, or a topic that holds one");
    }
  }

  void add_inputs() {
    for (size_t i = 0; i < layout_.inputs.size(); ++i) {
      const auto& [name, column, unit] = layout_.inputs[i];
      if (column.empty() && input_prefix_.empty()) {
        refuse(fmt::format("the robot has an input '{0}', so give columns.inputs.{0}", name));
      }
      add(Quantity::input, name,
          {column.empty() ? fmt::format("{}[{}]", input_prefix_, i) : column}, unit);
    }
  }

  const std::vector<Source>& all() const { return sources_; }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(layout_.origin + ": " + cause);
  }

  bool world_is_ned() const { return layout_.world_frame == "ned"; }
  bool body_is_frd() const {
    return layout_.body_frame == "auto" ? world_is_ned() : layout_.body_frame == "frd";
  }

  const Source* find(Quantity quantity) const {
    const auto found = std::ranges::find(sources_, quantity, &Source::quantity);
    return found == sources_.end() ? nullptr : &*found;
  }

  const StandardTopic& standard_topic(const LogSummary& summary, const fs::path& log,
                                      const std::string& name) const {
    std::vector<std::string> names;
    for (const TopicSummary& topic : summary.topics) {
      names.push_back(topic.name);
      if (topic.name != name) continue;
      if (const StandardTopic* standard = find_standard_topic(topic.type)) return *standard;
      refuse(
          fmt::format("topic '{}' is a {}, which has no fixed meaning; name its fields under "
                      "`columns`, as topic.field",
                      name, topic.type));
    }
    throw InputError(fmt::format("{}: no topic '{}'; did you mean '{}'?", log.string(), name,
                                 nearest_name(name, names)));
  }

  void add(Quantity quantity, const std::string& key, std::vector<std::string> columns,
           const std::string& unit) {
    const std::optional<double> size = unit_size(unit);
    if (!size || *size == 0) {
      refuse(fmt::format("units.{} is '{}', but must be a factor or a unit such as mN", key, unit));
    }
    const std::string topic = layout_.is_table() ? "" : columns[0].substr(0, columns[0].find('.'));
    for (std::string& column : columns) {
      if (layout_.is_table()) break;
      if (!column.starts_with(topic + '.')) {
        refuse(
            fmt::format("'{}' in {} must be topic.field, all of one topic. If the logs are "
                        "tables, give time.column or time.rate_hz",
                        column, key));
      }
      column.erase(0, topic.size() + 1);
    }
    sources_.push_back({quantity, key, topic, columns, *size, world_is_ned(), body_is_frd()});
  }

  const LogLayout& layout_;
  std::vector<Source> sources_;
  std::string input_prefix_;
};

}  // namespace

std::vector<Source> find_sources(const LogLayout& layout, const fs::path& log) {
  SourceList sources(layout);
  sources.add_body_columns();
  sources.add_topics(log);
  sources.add_states();
  sources.add_inputs();
  return sources.all();
}

}  // namespace eyas
