#include "eyas/cli/jobs.h"

#include <iostream>

#include <nlohmann/json.hpp>

#include "eyas/cli/summaries.h"
#include "eyas/core/settings.h"
#include "eyas/pipeline/study.h"

namespace eyas {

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
  return {invocation.robots, amended(settings, invocation.settings)};
}

Invocation seeding_worlds(Invocation invocation) {
  for (Setting& setting : invocation.settings) {
    if (setting.key == "seed") setting.key = "evaluation.seed";
  }
  return invocation;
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

}  // namespace eyas
