#include "eyas/pipeline/evaluation.h"

#include <atomic>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "eyas/core/settings.h"
#include "eyas/core/text.h"
#include "eyas/io/csv.h"
#include "eyas/io/folders.h"
#include "eyas/io/output_folder.h"
#include "eyas/pipeline/orders.h"
#include "eyas/pipeline/provenance.h"
#include "eyas/pipeline/records.h"
#include "eyas/sim/recording.h"

namespace eyas {

NLOHMANN_JSON_SERIALIZE_ENUM(Status, {{Status::failed, "failed"},
                                      {Status::succeeded, "succeeded"},
                                      {Status::timed_out, "timed_out"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, status, name, figures)

namespace {

[[noreturn]] void refuse_pilot(const Recipe& recipe, const std::string& name) {
  const auto pilots = recipe.robot().pilots();
  throw InputError(fmt::format("unknown pilot '{}'; the {}'s are {}", name, recipe.robot_name,
                               fmt::join(std::views::keys(pilots), ", ")));
}

Pilot checked_pilot(const Recipe& recipe, const Policy& policy, const std::string& name) {
  const Options options = recipe.options();
  for (const Setting& trained : policy.settings()) {
    const Options::Field* field = options.find(trained.key);
    if ((trained.key == "robot" || trained.key.starts_with("onboard.")) && field != nullptr &&
        field->values() != trained.values) {
      throw InputError(fmt::format("{}: {} was {} in training, and cannot change after it", name,
                                   trained.key, join(trained.values, ", ")));
    }
  }
  return policy_pilot(policy);
}

Entrant load_built_in(const std::string& name, const Registry& robots, const Settings& overrides) {
  const size_t colon = name.find(':');
  const std::string pilot = name.substr(colon + 1);
  Recipe recipe =
      Recipe::prepared(robots, amended(Recipe::read(name.substr(0, colon), robots), overrides));
  const auto pilots = recipe.robot().pilots();
  if (!pilots.contains(pilot)) refuse_pilot(recipe, pilot);
  return {std::move(recipe), pilots.at(pilot), pilot};
}

std::string format_trace(const Trace& trace) {
  std::vector<std::string> header = trace.columns;
  for (std::string& name : header) name = csv_cell(name);
  std::string text = join(header, ",") + '\n';
  for (const std::vector<double>& row : trace.rows) {
    fmt::format_to(std::back_inserter(text), "{:.6f}\n", fmt::join(row, ","));
  }
  return text;
}

/// What a pilot plays, and where its traces go.
struct Trial {
  const Recipe& recipe;
  std::shared_ptr<const Task> task;
  Pilot pilot;
  fs::path out;
  bool traced = false;

  Score play(Share share, const Progress& progress) const {
    const int64_t all = recipe.evaluation.episode_count(*task);
    const bool recorded = recipe.evaluation.record && !out.empty();
    std::atomic<int64_t> done = 0;
    const auto finished = [&](int64_t index, const Episode& episode) {
      if (!out.empty()) {
        write_file(out / "episodes" / fmt::format("{}.csv", index), format_trace(episode.trace()));
      }
      if (recorded)
        write_recording(out / "episodes" / fmt::format("{}.mcap", index), episode.trace());
      progress("Evaluating", ++done, share.size_of(all));
    };
    const EpisodeSetup first{.seed = uint64_t(recipe.evaluation.seed),
                             .index = share.first_of(all),
                             .traced = traced || !out.empty(),
                             .recorded = recorded};
    return evaluate(*task, pilot, first, share.size_of(all), finished);
  }

  /// The other ranks find the pilot by `source`, and the task as the recipe's or as its `cell`.
  Score play_on_ranks(const std::string& source, const Json& cell, const Progress& progress) const {
    Json order = make_order(Errand::evaluate, &recipe, out);
    order["pilot"] = source;
    order["cell"] = cell;
    Score score;
    for (const Json& part :
         share_out(order, [&](Share share) { return Json(play(share, progress).outcomes); })) {
      for (const Json& outcome : part) score.outcomes.push_back(outcome);
    }
    return score;
  }

  /// Holds `out` while `play_all` fills it, and returns the metrics.
  Json conduct(const std::function<Score()>& play_all) const {
    std::optional<OutputFolder> folder;
    if (!out.empty()) folder.emplace(out, "", std::vector<std::string>{"episodes", "metrics.json"});
    Json metrics = make_record(play_all().to_json(*task));
    if (folder) write_file(out / "metrics.json", format_json(metrics));
    return metrics;
  }
};

}  // namespace

Policy load_policy(const fs::path& run_or_file) {
  if (!fs::is_directory(run_or_file)) return Policy::load(run_or_file);
  const RunFolder run = RunFolder::existing(run_or_file);
  if (!fs::exists(run.policy())) {
    throw InputError(run.path.string() + ": has no policy. If it was interrupted, resume it");
  }
  if (!lies_within(run.policy(), run.path)) {
    throw InputError(run.policy().string() + ": a link out of its run; name the file itself");
  }
  return Policy::load(run.policy());
}

Entrant Entrant::load(const std::string& name, const Registry& robots, const Settings& overrides) {
  if (!fs::exists(name) && name.find(':') != std::string::npos) {
    return load_built_in(name, robots, overrides);
  }
  const Policy policy = load_policy(name);
  const Settings settings = fs::is_directory(name)
                                ? stored_settings(RunFolder{name}, robots, overrides)
                                : amended(stored_settings(policy, robots), overrides);
  Recipe recipe = Recipe::prepared(robots, settings);
  Pilot pilot = checked_pilot(recipe, policy, name);
  return {std::move(recipe), std::move(pilot), fs::absolute(name)};
}

Pilot find_pilot(const Recipe& recipe, const std::string& source) {
  const auto built_in = recipe.robot().pilots();
  if (built_in.contains(source)) return built_in.at(source);
  if (!fs::exists(source) && source.find_first_of("./") == std::string::npos)
    refuse_pilot(recipe, source);
  return checked_pilot(recipe, load_policy(source), source);
}

Json evaluate_pilot(const Recipe& recipe, const Pilot& pilot, const fs::path& out,
                    const Progress& progress, bool traced) {
  const Trial trial{recipe, recipe.robot().task(), pilot, out, traced};
  return trial.conduct([&] { return trial.play({}, progress); });
}

Json evaluate_pilot(const Entrant& entrant, const fs::path& out, const Progress& progress) {
  const Trial trial{entrant.recipe, entrant.recipe.robot().task(), entrant.pilot, out};
  return trial.conduct([&] { return trial.play_on_ranks(entrant.source, nullptr, progress); });
}

Json evaluate_share(const Recipe& recipe, const Json& order, Share share) {
  const Json& cell = order.at("cell");
  const Trial trial{recipe,
                    cell.is_null() ? recipe.robot().task() : recipe.robot().cells().at(cell).task,
                    find_pilot(recipe, order.at("pilot")), folder_of(order)};
  return trial.play(share, no_progress).outcomes;
}

Evidence gather_evidence(const Recipe& recipe, const RunFolder& run, const Progress& progress) {
  const Robot& robot = recipe.robot();
  std::map<std::string, std::string> sources{{"policy", fs::absolute(run.path)},
                                             {"expert", robot.expert()},
                                             {"baseline", robot.baseline()}};
  if (robot.modelling() != nullptr) sources["baseline"] = fs::absolute(run.baseline().policy());
  Evidence evidence{.seed = uint64_t(recipe.evaluation.seed),
                    .policy = std::make_shared<Policy>(load_policy(run.path))};
  for (const auto& [name, source] : sources) evidence.pilots[name] = find_pilot(recipe, source);
  Json stored =
      fs::exists(run.outcomes()) ? read_record(run.outcomes()) : make_record(Json::object());
  const std::vector<Cell> cells = robot.cells();
  for (const Cell& cell : cells) {
    Json& outcomes = stored["cells"][cell.name];
    if (outcomes.is_null()) {
      progress("Evaluating", std::ssize(evidence.results), std::ssize(cells));
      for (const auto& [name, pilot] : evidence.pilots) {
        const Trial trial{recipe, cell.task, pilot};
        outcomes[name] =
            trial.play_on_ranks(sources.at(name), evidence.results.size(), no_progress).outcomes;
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
