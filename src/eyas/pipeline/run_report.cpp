#include "eyas/pipeline/run_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace eyas {
namespace {

void draw_scores(const Recipe& recipe, const Evidence& evidence, Page& page) {
  const std::vector<std::string> figures = recipe.robot().task()->figure_names();
  std::vector<std::string> header{
      "", "policy", "expert (" + recipe.robot().expert() + ')',
      (recipe.robot().modelling() != nullptr ? "tuned " : "") + recipe.robot().baseline()};
  for (const std::string& figure : figures) header.push_back(figure);

  std::vector<std::vector<std::string>> rows;
  for (const CellResult& result : evidence.results) {
    const auto json = [&](const char* pilot) {
      return result.scores.at(pilot).to_json(*result.cell.task);
    };
    auto& row = rows.emplace_back(1, result.cell.name);
    for (const char* pilot : {"policy", "expert", "baseline"})
      row.push_back(format_success(json(pilot)));
    for (const std::string& figure : figures) {
      const auto of = [&](const char* pilot) {
        return fmt::format("{:.2f}", json(pilot)[figure].get<double>());
      };
      row.push_back(result.cell.task->figures_cover_failures()
                        ? of("policy") + " (baseline " + of("baseline") + ')'
                        : of("policy"));
    }
  }
  page.heading("Scores");
  page.paragraph(
      "Success in episodes that were never trained on, with its count and 95% interval. The other "
      "figures are the policy's.");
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
  draw_scores(recipe, evidence, page);
  draw_learning(history, page);
  page.preformatted("The recipe", recipe.to_yaml());
  return page.html();
}

}  // namespace eyas
