#include "eyas/io/yaml.h"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include "eyas/core/error.h"
#include "eyas/core/text.h"

namespace eyas {
namespace {

constexpr int64_t max_values = 2'000'000;
constexpr int max_depth = 8;
constexpr size_t max_keys = 2000;

/// The library needs hundreds of bytes for each value, and each but the first has one of these.
bool precedes_value(char letter) {
  return letter == '\n' || letter == '\r' || letter == ',' || letter == '[' || letter == '{';
}

/// Aliases can make a small file endless or vast. Takes from `room` the bytes that `node` would
/// need if they were written out, and stops once there is none left.
void write_out(const YAML::Node& node, int depth, int64_t& room) {
  constexpr int endless = 64;
  constexpr int64_t bytes_per_value = 8;
  room = depth == endless ? -1 : room - bytes_per_value - std::ssize(node.Scalar());
  for (auto item = node.begin(); item != node.end() && room >= 0; ++item) {
    if (node.IsMap()) write_out(item->first, depth + 1, room);
    write_out(node.IsMap() ? item->second : YAML::Node(*item), depth + 1, room);
  }
}

std::string format_yaml_value(const Options::Field& field) {
  if (!field.is_text()) return format_value(field);
  YAML::Emitter emitter;
  if (field.is_list()) {
    emitter << YAML::Flow << field.values();
  } else {
    emitter << field.values().front();
  }
  return emitter.c_str();
}

/// Names what an editor does not show, and YAML does not accept.
std::string_view invisible_cause(std::string_view text) {
  if (text.find("\n\t") != std::string_view::npos) return "; indent with spaces, not tabs";
  if (text.find("\u00a0") != std::string_view::npos) return "; the file has a non-breaking space";

  return "";
}

std::vector<std::string> split_key(const std::string& key) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(key, '.')) parts.emplace_back(part.begin(), part.end());
  return parts;
}

}  // namespace

YamlFile::YamlFile(const fs::path& path) : YamlFile(read_file(path, limit_bytes), path) {}

YamlFile::YamlFile(std::string_view text, fs::path path) : path_(std::move(path)) {
  if (std::ranges::count_if(text, precedes_value) > max_values) {
    throw InputError(fmt::format("{}: over the limit of {} values", path_.string(), max_values));
  }
  std::vector<YAML::Node> documents;
  try {
    std::string lines(text);
    // YAML lets a carriage return alone end a line, but the library does not.
    if (lines.find('\n') == std::string::npos) std::ranges::replace(lines, '\r', '\n');
    documents = YAML::LoadAll(lines);
  } catch (const YAML::DeepRecursion& error) {
    throw InputError(fmt::format("{}:{}: nested too deeply", path_.string(), error.mark.line + 1));
  } catch (const YAML::Exception& error) {
    throw InputError(fmt::format("{}:{}: not valid YAML: {}{}", path_.string(), error.mark.line + 1,
                                 error.msg, invisible_cause(text)));
  }
  std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
  if (documents.size() > 1) {
    throw InputError(place_of(documents[1]) + ": a second YAML document, but only one is read");
  }
  if (documents.empty() || !documents[0].IsMap()) {
    throw InputError(path_.string() + ": expected lines of `key: value`");
  }
  root_ = documents[0];
  auto room = int64_t(2 * limit_bytes);
  if (text.find('*') != std::string_view::npos) write_out(root_, 0, room);
  if (room < 0) throw InputError(path_.string() + ": its aliases make it too large, or endless");
}

std::string YamlFile::place_of(const YAML::Node& node) const {
  return fmt::format("{}:{}", path_.string(), node.Mark().line + 1);
}

Settings YamlFile::settings(const YAML::Node& node, const std::vector<std::string>& except) const {
  if (!node.IsMap()) throw InputError(place_of(node) + ": expected `key: value` pairs");
  Settings flat;
  flatten(node, "", except, flat);
  return flat;
}

void YamlFile::flatten(const YAML::Node& mapping, const std::string& prefix,
                       const std::vector<std::string>& except, Settings& flat) const {
  std::set<std::string> seen;
  for (const auto& entry : mapping) {
    Setting setting{prefix + entry.first.Scalar(), {}, place_of(entry.first), path_.parent_path()};
    const auto refuse = [&](std::string_view cause) {
      throw InputError(fmt::format("{}: '{}' {}", setting.origin, setting.key, cause));
    };
    if (!seen.insert(setting.key).second) refuse("is given twice");
    if (std::ranges::count(except, setting.key) > 0) continue;
    if (std::ranges::count(prefix, '.') > max_depth) refuse("is nested too deeply");
    if (flat.size() >= max_keys) refuse(fmt::format("is past the limit of {} keys", max_keys));

    const YAML::Node value = entry.second;
    if (value.IsMap() && value.size() > 0) {
      flatten(value, setting.key + '.', except, flat);
      continue;
    }
    if (value.IsSequence()) {
      for (const auto& item : value) {
        if (!item.IsScalar()) refuse("must be a plain list of values");
        setting.values.push_back(item.Scalar());
      }
    } else {
      setting.values.push_back(value.IsScalar() ? value.Scalar() : "");
    }
    flat.push_back(std::move(setting));
  }
}

std::string format_yaml(const Options& options) {
  std::string text;
  std::vector<std::string> open_groups;
  for (const Options::Field& field : options.fields()) {
    std::vector<std::string> groups = split_key(field.key);
    const std::string name = groups.back();
    groups.pop_back();
    const size_t shared = std::ranges::mismatch(groups, open_groups).in1 - groups.begin();
    if (shared == 0 && groups != open_groups) text += '\n';
    for (size_t depth = shared; depth < groups.size(); ++depth) {
      text += fmt::format("{:{}}{}:\n", "", 2 * depth, groups[depth]);
    }
    open_groups = groups;

    const std::string line =
        fmt::format("{:{}}{}: {}", "", 2 * groups.size(), name, format_yaml_value(field));
    const std::string choices = field.names.empty() ? "" : " (" + join(field.names, ", ") + ')';
    text += fmt::format("{:<34} # {}{}\n", line, field.help, choices);
  }
  return text;
}

}  // namespace eyas
