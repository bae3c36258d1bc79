#include "eyas/cli/jobs.h"

#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "eyas/core/text.h"
#include "eyas/pipeline/study.h"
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

std::vector<Argument> WorldFlags::after(std::vector<Argument> arguments) {
  arguments.insert(arguments.end(), {{"--world", "A built-in world, a scene file or a map", &world},
                                     {"--tasks", "A CSV file of starts and goals", &tasks},
                                     {"--speed", "To evaluate at, in m/s", &speed},
                                     {"--episodes", "How many to evaluate on", &episodes}});
  return arguments;
}

void WorldFlags::append_to(Settings& settings) const {
  if (!world.empty()) settings.push_back({"world", {world}, "--world"});
  // Another world's tasks would make no sense in this one.
  if (!world.empty() || !tasks.empty()) settings.push_back({"tasks", {tasks}, "--tasks"});
  if (!speed.empty()) settings.push_back({"speed_mps", {speed}, "--speed"});
  if (!tasks.empty()) settings.push_back({"evaluation.episodes", {"0"}, "--tasks"});
  if (!episodes.empty()) settings.push_back({"evaluation.episodes", {episodes}, "--episodes"});
}

Argument recipe_argument(std::string& recipe) {
  return {"RECIPE", "A built-in name or a YAML file", &recipe};
}

Recipe load_recipe(const std::string& name, const Invocation& invocation, const WorldFlags& flags) {
  Settings settings = Recipe::read(name, invocation.robots);
  flags.append_to(settings);
  settings.insert(settings.end(), invocation.settings.begin(), invocation.settings.end());
  return {invocation.robots, settings};
}

void start_job(const std::string& recipe, const Job& job, const Invocation& invocation,
               const WorldFlags& flags) {
  const RunFolder run = create_run(load_recipe(recipe, invocation, flags), job, invocation.out,
                                   fs::path(recipe).stem());
  announce(run.path);
  finish_and_print(run.path, invocation);
}

void announce(const fs::path& folder) {
  std::cerr << "Working in " << folder.string()
            << ". If this is interrupted, `eyas resume` carries on.\n";
}

void finish_and_print(const fs::path& folder, const Invocation& invocation) {
  const Json metrics =
      is_study(folder)
          ? finish_study(folder, invocation.robots, invocation.progress)
          : finish_run(RunFolder::existing(folder), invocation.robots, invocation.progress);
  print_run({folder}, metrics, invocation);
}

void refuse_changes(const Invocation& invocation) {
  if (!invocation.settings.empty() || !invocation.out.empty()) {
    throw InputError(
        "a run keeps its recipe and its folder, so --set, --seed and --out do not apply");
  }
}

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
