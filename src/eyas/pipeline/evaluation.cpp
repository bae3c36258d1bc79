#include "eyas/pipeline/evaluation.h"

#include <atomic>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "eyas/core/text.h"

namespace eyas {

NLOHMANN_JSON_SERIALIZE_ENUM(Status, {{Status::failed, "failed"},
                                      {Status::succeeded, "succeeded"},
                                      {Status::timed_out, "timed_out"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, status, name, figures)

namespace {

Recipe prepared(const Registry& robots, Settings settings, const Settings& overrides) {
  settings.insert(settings.end(), overrides.begin(), overrides.end());
  Recipe recipe(robots, settings);
  recipe.prepare();
  return recipe;
}

Entrant load_built_in(const std::string& name, const Registry& robots, const Settings& overrides) {
  const size_t colon = name.find(':');
  const std::string pilot = name.substr(colon + 1);
  Recipe recipe = prepared(robots, Recipe::read(name.substr(0, colon), robots), overrides);
  const auto pilots = recipe.robot().pilots();
  if (!pilots.contains(pilot)) {
    throw InputError(fmt::format("unknown pilot '{}'; the {}'s are {}", pilot, recipe.robot_name,
                                 fmt::join(std::views::keys(pilots), ", ")));
  }
  return {std::move(recipe), pilots.at(pilot)};
}

std::string format_trace(const Trace& trace) {
  std::string text = join(trace.columns, ",") + '\n';
  for (const std::vector<double>& row : trace.rows) {
    fmt::format_to(std::back_inserter(text), "{:.6f}\n", fmt::join(row, ","));
  }
  return text;
}

}  // namespace

Policy load_policy(const fs::path& run_or_file) {
  if (!fs::is_directory(run_or_file)) return Policy::load(run_or_file);
  const RunFolder run = RunFolder::existing(run_or_file);
  if (!fs::exists(run.policy())) {
    throw InputError(run.path.string() + ": has no policy. If it was interrupted, resume it");
  }
  return Policy::load(run.policy());
}

Entrant Entrant::load(const std::string& name, const Registry& robots, const Settings& overrides) {
  if (!fs::exists(name) && name.find(':') != std::string::npos) {
    return load_built_in(name, robots, overrides);
  }
  const Policy policy = load_policy(name);
  const Settings settings =
      fs::is_directory(name) ? Recipe::read(RunFolder{name}.recipe(), robots) : policy.settings();
  Recipe recipe = prepared(robots, settings, overrides);
  const Options options = recipe.options();
  for (const Setting& trained : policy.settings()) {
    const Options::Field* field = options.find(trained.key);
    if (trained.key.starts_with("onboard.") && field != nullptr &&
        field->values() != trained.values) {
      throw InputError(fmt::format("{}: {} was {} in training, and cannot change after it", name,
                                   trained.key, join(trained.values, ", ")));
    }
  }
  return {std::move(recipe), policy_pilot(policy)};
}

Json evaluate_pilot(const Recipe& recipe, const Pilot& pilot, const fs::path& out,
                    const Progress& progress) {
  const auto task = recipe.robot().task();
  const EvaluationOptions& options = recipe.evaluation;
  const int64_t count = options.episode_count(*task);
  std::atomic<int64_t> done = 0;
  const auto finished = [&](int64_t index, const Episode& episode) {
    if (!out.empty()) {
      write_file(out / "episodes" / fmt::format("{}.csv", index), format_trace(episode.trace()));
    }
    progress("Evaluating", ++done, count);
  };
  const EpisodeSetup first{.seed = uint64_t(options.seed), .traced = !out.empty()};
  Json metrics{{"format", Recipe::format_version}};
  metrics.update(evaluate(*task, pilot, first, count, finished).to_json(*task));
  if (!out.empty()) write_file(out / "metrics.json", format_json(metrics));
  return metrics;
}

Evidence gather_evidence(const Recipe& recipe, const RunFolder& run, const Progress& progress) {
  const Robot& robot = recipe.robot();
  const auto built_in = robot.pilots();
  Evidence evidence{.pilots = {{"policy", policy_pilot(load_policy(run.path))},
                               {"expert", built_in.at(robot.expert())},
                               {"baseline", built_in.at(robot.baseline())}},
                    .seed = uint64_t(recipe.evaluation.seed)};
  Json stored = fs::exists(run.outcomes()) ? read_json(run.outcomes())
                                           : Json{{"format", Recipe::format_version}};
  const std::vector<Cell> cells = robot.cells();
  for (const Cell& cell : cells) {
    Json& outcomes = stored["cells"][cell.name];
    if (outcomes.is_null()) {
      progress("Evaluating", std::ssize(evidence.results), std::ssize(cells));
      const int64_t count = recipe.evaluation.episode_count(*cell.task);
      for (const auto& [name, pilot] : evidence.pilots) {
        outcomes[name] = evaluate(*cell.task, pilot, {evidence.seed}, count).outcomes;
      }
      write_file(run.outcomes(), stored.dump(-1, ' ', false, Json::error_handler_t::replace));
      progress("Evaluating", std::ssize(evidence.results) + 1, std::ssize(cells));
    }
    CellResult& result = evidence.results.emplace_back(cell);
    for (const auto& [name, pilot] : evidence.pilots)
      outcomes.at(name).get_to(result.scores[name].outcomes);
  }
  return evidence;
}

}  // namespace eyas
