#include "eyas/identify/metrics.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/core/text.h"

namespace eyas {
namespace {

using Score = std::function<double(Index step)>;

Json by_horizon(const Spec& spec, const Score& score) {
  Json scores;
  for (const double horizon_s : spec.horizons_s) {
    const double value = score(spec.steps_in(horizon_s) - 1);
    scores[format_number(horizon_s)] = std::isfinite(value) ? Json(value) : Json();
  }
  return scores;
}

Json scores_of(const Spec& spec, const ScoredModel& scored) {
  Json json;
  for (const StateSpace::Group& group : spec.space.groups()) {
    json[group.name + "_rmse" + (group.unit.empty() ? "" : '_' + group.unit)] =
        by_horizon(spec, [&](Index step) { return rms_error(scored.forecasts, group, step); });
  }
  if (!scored.model.residual) return json;
  const auto coverage_of = [&](const StateSpace::Group& group) {
    return by_horizon(
        spec, [&](Index step) { return coverage(scored.model, scored.forecasts, group, step); });
  };
  json["coverage95"] = coverage_of(spec.space.everything());
  for (const StateSpace::Group& group : spec.space.groups()) {
    json["coverage95_of"][group.name] = coverage_of(group);
  }
  json["trust"] = scored.model.trust;
  return json;
}

}  // namespace

Json metrics_of(const Identification& result) {
  const Spec& spec = result.spec;
  Json json{{"format", 1}, {"robot", spec.robot}};
  for (const ScoredModel& scored : result.models)
    json["models"][scored.name] = scores_of(spec, scored);
  for (const double horizon_s : spec.horizons_s) {
    json["rollouts"][format_number(horizon_s)] =
        std::ranges::count_if(result.models.front().forecasts, [&](const Forecast& forecast) {
          return forecast.window.steps >= spec.steps_in(horizon_s);
        });
  }
  json["parameters"] = Json::object();
  for (const Parameter& parameter : result.belief.estimates()) {
    json["parameters"][parameter.name] = {{"value", parameter.value}, {"spread", parameter.spread}};
  }
  json["unrevealed"] = result.belief.unrevealed();
  const FlightSet& set = *result.flights;
  json["data"] = {{"training_steps", step_count(result.training)},
                  {"test_steps", step_count(result.test)},
                  {"steps_left_out", set.steps_left_out},
                  {"gaps", set.gaps},
                  {"empty_samples", set.empty_samples}};
  json["warnings"] = set.warnings;
  return json;
}

TextTable score_table(const Identification& result, Coverage detail) {
  const Spec& spec = result.spec;
  TextTable table{{"", "model"}};
  for (const double horizon_s : spec.horizons_s) table[0].push_back(fmt::format("{} s", horizon_s));
  const auto add_row = [&](const std::string& what, const std::string& model, const Score& score) {
    table.push_back({what, model});
    for (const Json& value : by_horizon(spec, score)) {
      table.back().push_back(value.is_null() ? "-" : format_rounded(value));
    }
  };
  const bool is_body = spec.space.is_body();
  for (const StateSpace::Group& group : spec.space.judged_groups()) {
    for (const ScoredModel& scored : result.models) {
      add_row(group.name + (is_body ? " RMSE, mm" : " RMSE"), scored.name, [&](Index step) {
        return (is_body ? 1000 : 1) * rms_error(scored.forecasts, group, step);
      });
    }
  }
  std::vector<StateSpace::Group> groups;
  if (detail == Coverage::by_group) groups = spec.space.groups();
  groups.insert(groups.begin(), spec.space.everything());
  for (const StateSpace::Group& group : groups) {
    for (const ScoredModel& scored : result.models) {
      if (!scored.model.residual) continue;
      add_row(group.name + " in 95% interval, %", scored.name, [&](Index step) {
        return 100 * coverage(scored.model, scored.forecasts, group, step);
      });
    }
  }
  return table;
}

std::vector<std::string> data_notes(const Identification& result) {
  const FlightSet& set = *result.flights;
  std::vector<std::string> notes{fmt::format(
      "Fitted to {} steps of {} s and scored on {} others{}.", step_count(result.training),
      result.spec.step_s, step_count(result.test),
      result.spec.test.empty() ? ", kept aside since the spec lists no test logs" : "")};
  if (set.steps_left_out + set.gaps + set.empty_samples > 0) {
    notes.push_back(fmt::format("Left out: {} steps, with {} gaps and {} empty samples.",
                                set.steps_left_out, set.gaps, set.empty_samples));
  }
  for (const std::string& warning : set.warnings) notes.push_back("Warning: " + warning);
  return notes;
}

}  // namespace eyas
