#include <algorithm>
#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/cli/verbs.h"
#include "eyas/core/error.h"
#include "eyas/identify/starting_spec.h"
#include "eyas/io/logs/log.h"
#include "eyas/io/maps/map.h"

namespace eyas {
namespace {

/// Names in a log may hold anything, a terminal's control codes included.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, '?');
  return text;
}

/// Indented, in lines of about the width of a terminal.
std::string wrapped(const std::vector<std::string>& words) {
  constexpr size_t width = 100;
  std::string text;
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty() && line.size() + word.size() >= width) text += std::exchange(line, "") + '\n';
    line.append(line.empty() ? 4 : 1, ' ').append(printable(word));
  }
  return line.empty() ? text : text + line + '\n';
}

void finish(const Invocation& invocation, Json metrics, const std::string& summary,
            const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) std::cerr << "eyas: " << printable(warning) << '\n';
  metrics["warnings"] = warnings;
  invocation.finish(metrics, summary);
}

void inspect_log(const fs::path& path, const Invocation& invocation) {
  if (!invocation.settings.empty()) throw InputError("a log has no options to set");
  const LogSummary log = summarise_log(path);
  Json metrics{{"format", log.format}, {"topics", Json::array()}};
  std::string summary =
      fmt::format("{}: {}, topics: {}\n", path.string(), log.format, log.topics.size());
  for (const auto& [name, type, count, first_ns, last_ns, fields] : log.topics) {
    metrics["topics"].push_back({{"name", name},
                                 {"type", type},
                                 {"count", count},
                                 {"first_ns", first_ns},
                                 {"last_ns", last_ns},
                                 {"fields", fields}});
    const double span_s = to_seconds(last_ns) - to_seconds(first_ns);
    summary +=
        fmt::format("\n{}  {}  {} in {:.1f} s", printable(name), printable(type), count, span_s);
    if (span_s > 0) summary += fmt::format(", {:.1f} Hz", double(count - 1) / span_s);
    summary += '\n' + wrapped(fields);
  }
  const std::string spec = starting_spec(path, log);
  metrics["spec"] = spec;
  summary += "\n# A starting spec for `eyas identify`\n" + spec;
  finish(invocation, metrics, summary, log.warnings);
}

void inspect_map(const fs::path& path, const Invocation& invocation) {
  MapOptions options;
  Options view;
  view.add_group("map", options);
  view.apply(invocation.settings);
  const MapFile map = read_map_file(path, options);

  Json metrics{{"format", map.format}};
  std::string summary = fmt::format("{}: {}\n", path.string(), map.format);
  const auto add_count = [&](const char* key, int64_t count) {
    metrics[key] = count;
    summary += fmt::format("{:<16} {}\n", key, count);
  };
  const auto add_triple = [&](const char* key, const auto& value) {
    metrics[key] = {value.x(), value.y(), value.z()};
    summary += fmt::format("{:<16} {:.10g}, {:.10g}, {:.10g}\n", key, 1.0 * value.x(),
                           1.0 * value.y(), 1.0 * value.z());
  };
  if (map.points) add_count("points", *map.points);
  if (map.triangles) add_count("triangles", *map.triangles);
  add_triple("min_m", map.grid.box().min());
  add_triple("max_m", map.grid.box().max());
  metrics["voxel_m"] = map.grid.voxel_m();
  summary += fmt::format("{:<16} {:g}\n", "voxel_m", map.grid.voxel_m());
  add_triple("voxels", map.grid.counts());
  add_count("occupied_voxels", std::ranges::count(map.grid.voxels(), Voxel::occupied));
  add_count("free_voxels", std::ranges::count(map.grid.voxels(), Voxel::free));
  add_count("unknown_voxels", std::ranges::count(map.grid.voxels(), Voxel::unknown));
  finish(invocation, metrics, summary, map.warnings);
}

class Inspect final : public Verb {
 public:
  std::string name() const override { return "inspect"; }
  std::string help() const override { return "Say what a log or a map holds"; }
  std::vector<Argument> arguments() override {
    return {{"FILE", "A bag, MCAP, ULog or CSV log; an OctoMap, binvox, cloud or mesh", &file_}};
  }

  void run(const Invocation& invocation) override {
    if (is_log(file_) || fs::is_directory(file_)) {
      inspect_log(file_, invocation);
    } else {
      inspect_map(file_, invocation);
    }
  }

 private:
  std::string file_;
};

}  // namespace

std::unique_ptr<Verb> make_inspect_verb() { return std::make_unique<Inspect>(); }

}  // namespace eyas
