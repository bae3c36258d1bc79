#include "eyas/cli/summaries.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "eyas/core/text.h"
#include "eyas/pipeline/study_report.h"

namespace eyas {
namespace {

std::string format_errors(const Json& metrics) {
  Json errors = Json::object();
  for (const auto& [name, value] : metrics.items()) {
    if (value.is_number() && name.find("_error_") != std::string::npos) errors[name] = value;
  }
  std::string text = errors.empty() ? "" : format_figures(std::vector(1, errors)) + '\n';
  if (const Json tuning = metrics.value("fine_tuning", Json::object()); tuning.contains("after")) {
    text += fmt::format(
        "{:<28}{:>10}{:>10}\n{}{}\n", "On the stretch left out", "before", "after",
        format_figures({tuning.at("before"), tuning.at("after")}),
        tuning.at("refitted") == true ? "The policy was then fitted to all the images.\n" : "");
  }
  return text;
}

}  // namespace

std::string format_figures(const std::vector<Json>& columns) {
  std::string text;
  for (const auto& [name, first] : columns.front().items()) {
    text += fmt::format("{:<28}", name);
    for (const Json& column : columns) {
      text += fmt::format("{:>10}",
                          column.contains(name) ? format_rounded(column[name].get<double>()) : "");
    }
    text += '\n';
  }
  return text;
}

void print_run(const RunFolder& run, const Json& metrics, const Invocation& invocation) {
  std::string summary;
  if (metrics.contains("rows")) {
    for (const auto& line : tabulate_study(metrics))
      summary += fmt::format("{:<28}\n", fmt::join(line, " "));
    summary += '\n';
  }
  if (metrics.contains("cells")) {
    summary +=
        fmt::format("\n{:<28}{:>10}{:>10}{:>10}\n", "Successes", "policy", "expert", "baseline");
    for (const Json& cell : metrics["cells"]) {
      summary += fmt::format("{:<28}", cell.at("name").get<std::string>());
      for (const char* pilot : {"policy", "expert", "baseline"}) {
        const Json& score = cell.at(pilot);
        summary +=
            fmt::format("{:>10}", score.at("successes").dump() + '/' + score.at("episodes").dump());
      }
      summary += '\n';
    }
    const std::string caveat = metrics["cells"].at(0).at("policy").value("caveat", "");
    summary += caveat.empty() ? "\n" : caveat + "\n\n";
  }
  summary += format_errors(metrics);
  for (const auto& [label, path] : {std::pair{"Policy", run.policy()},
                                    {"Report", run.report()},
                                    {"Metrics", run.metrics()},
                                    {"Model", run.model()},
                                    {"Data", run.data()}}) {
    if (fs::exists(path)) summary += fmt::format("{:<9}{}\n", label, path.string());
  }
  invocation.finish(metrics, summary);
}

}  // namespace eyas
