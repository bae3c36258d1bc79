#include "eyas/pipeline/run_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace eyas {
namespace {

Json score_of(const CellResult& result, const char* pilot) {
  return result.scores.at(pilot).to_json(*result.cell.task);
}

void draw_successes(const Robot& robot, const Evidence& evidence, Page& page) {
  std::vector<std::vector<std::string>> rows;
  for (const CellResult& result : evidence.results) {
    auto& row = rows.emplace_back(1, result.cell.name);
    for (const char* pilot : {"policy", "expert", "baseline"})
      row.push_back(format_success(score_of(result, pilot)));
  }
  page.paragraph(
      "Success in episodes that were never trained on, with its count and 95% interval.");
  page.table({"", "policy", "expert (" + robot.expert() + ')',
              (robot.modelling() != nullptr ? "tuned " : "") + robot.baseline()},
             rows);
}

void draw_figures(const Task& task, const Evidence& evidence, Page& page) {
  std::vector<std::string> header = task.figure_names();
  if (header.empty()) return;
  std::vector<std::vector<std::string>> rows;
  for (const CellResult& result : evidence.results) {
    auto& row = rows.emplace_back(1, result.cell.name);
    for (const std::string& figure : header) {
      const auto of = [&](const char* pilot) {
        return fmt::format("{:.2f}", score_of(result, pilot)[figure].get<double>());
      };
      row.push_back(task.figures_cover_failures() ? of("policy") + " (" + of("baseline") + ')'
                                                  : of("policy"));
    }
  }
  header.emplace(header.begin());
  page.paragraph(task.figures_cover_failures()
                     ? "The policy's means over all episodes, with the baseline's in brackets."
                     : "The policy's means over its successes.");
  page.table(header, rows);
}

void draw_learning(const History& history, Page& page) {
  const auto line = [](const char* name, const auto& x, const auto& y, size_t colour) {
    return Json{{"name", name}, {"x", x}, {"y", y}, {"line", {{"color", series_colour(colour)}}}};
  };
  page.heading("Learning");
  if (!history.samples_seen.empty()) {
    page.figure("Loss. Validation is on the expert's own episodes, in separate worlds.",
                {{"data",
                  {line("training", history.samples_seen, history.training_loss, 0),
                   line("validation", history.samples_seen, history.validation_loss, 1)}},
                 {"layout", axes_layout("samples trained on", "loss")}});
  }
  if (!history.steps_played.empty()) {
    page.figure(
        "The mean return of the episodes played while exploring.",
        {{"data", Json::array({line("return", history.steps_played, history.training_return, 0)})},
         {"layout", axes_layout("steps played", "return")}});
  }
  Json layout = axes_layout(history.steps_played.empty() ? "expert labels" : "samples", "success");
  layout["xaxis"]["rangemode"] = "tozero";
  layout["yaxis"]["tickformat"] = ".0%";
  layout["yaxis"]["range"] = {-0.03, 1.03};
  page.figure("Success along the way, in validation episodes as varied as those of training.",
              {{"data", Json::array({line("policy", history.labels, history.success_rate, 0)})},
               {"layout", layout}});
}

}  // namespace

std::string format_success(const Json& score) {
  const auto percent = [](const Json& rate) { return 100 * rate.get<double>(); };
  return fmt::format("{:.1f}% ({}/{}, {:.1f} to {:.1f})", percent(score["success_rate"]),
                     score["successes"].get<int64_t>(), score["episodes"].get<int64_t>(),
                     percent(score["success_interval95"][0]),
                     percent(score["success_interval95"][1]));
}

std::string render_report(const Recipe& recipe, const Evidence& evidence, const History& history) {
  Page page("Eyas: a " + recipe.robot_name + " policy");
  recipe.robot().draw(evidence, page);
  page.heading("Scores");
  draw_successes(recipe.robot(), evidence, page);
  draw_figures(*recipe.robot().task(), evidence, page);
  draw_learning(history, page);
  page.preformatted("The recipe", recipe.to_yaml());
  return page.html();
}

}  // namespace eyas
