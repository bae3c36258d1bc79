#include "eyas/pipeline/study_report.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/report/page.h"

namespace eyas {
namespace {

/// Real-valued figures by name and then by variant, each a list over seeds.
Json figures_of(const Json& rows) {
  Json figures = Json::object();
  for (const Json& row : rows) {
    for (const auto& [name, value] : row.items()) {
      if (value.is_number_float())
        figures[name][row.at("variant").get<std::string>()].push_back(value);
    }
  }
  return figures;
}

Json plot_seeds(const std::string& figure, const Json& by_variant) {
  Json data = Json::array();
  for (const auto& [variant, values] : by_variant.items()) {
    data.push_back(
        {{"name", escape_html(variant)},
         {"x", std::vector(values.size(), escape_html(variant))},
         {"y", values},
         {"mode", "markers"},
         {"showlegend", false},
         {"marker", {{"size", 10}, {"opacity", 0.7}, {"color", series_colour(data.size())}}}});
  }
  Json layout = axes_layout("", figure);
  layout["xaxis"]["type"] = "category";
  layout["height"] = 280;
  return {{"data", data}, {"layout", layout}};
}

using Column = std::vector<double> History::*;

Json curves_of(const std::vector<Variant>& variants, Column x, Column y) {
  Json data = Json::array();
  for (size_t i = 0; i < variants.size(); ++i) {
    for (const History& history : variants[i].histories) {
      if ((history.*y).empty()) continue;
      data.push_back({{"name", escape_html(variants[i].name)},
                      {"x", history.*x},
                      {"y", history.*y},
                      {"legendgroup", std::to_string(i)},
                      {"showlegend", &history == variants[i].histories.data()},
                      {"line", {{"width", 1.2}, {"color", series_colour(i)}}}});
    }
  }
  return data;
}

}  // namespace

std::vector<std::vector<std::string>> tabulate_study(const Json& metrics) {
  const Json& rows = metrics.at("rows");
  std::vector<std::string> header{"Mean (least to most)"};
  for (const Json& row : rows) {
    if (const std::string variant = row.at("variant"); variant != header.back())
      header.push_back(variant);
  }
  std::vector<std::vector<std::string>> table{header};
  const Json figures = figures_of(rows);
  for (const auto& [figure, by_variant] : figures.items()) {
    auto& line = table.emplace_back(1, figure);
    for (const std::string& variant : std::span(header).subspan(1)) {
      const auto values = by_variant.value(variant, std::vector<double>());
      const double mean =
          std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
      line.push_back(values.empty()
                         ? ""
                         : fmt::format("{:.3g} ({:.3g} to {:.3g})", mean, std::ranges::min(values),
                                       std::ranges::max(values)));
    }
  }
  if (const Json differences = metrics.value("differences", Json::array()); !differences.empty()) {
    auto& line = table.emplace_back(2);
    line[0] = differences[0].at("figure").get<std::string>() + ", paired (95%)";
    for (const Json& difference : differences) {
      const auto [low, high] = difference.at("interval95").get<std::pair<double, double>>();
      line.push_back(fmt::format("{:+.3g} ({:.3g} to {:.3g})", (low + high) / 2, low, high));
    }
  }
  return table;
}

std::string render_study(const std::string& question, const Json& metrics,
                         const std::vector<Variant>& variants) {
  Page page("Eyas: a study");
  page.paragraph(question);
  const Json& rows = metrics.at("rows");
  const auto table = tabulate_study(metrics);
  page.table(table.front(), {table.begin() + 1, table.end()});

  page.heading("Learning, with a line for each seed");
  const auto draw = [&](const char* caption, Column x, Column y, const char* x_title,
                        const char* y_title) {
    const Json data = curves_of(variants, x, y);
    if (!data.empty())
      page.figure(caption, {{"data", data}, {"layout", axes_layout(x_title, y_title)}});
  };
  draw("Validation loss. It compares only between variants with the same kind of output and loss.",
       &History::samples_seen, &History::validation_loss, "samples trained on", "loss");
  draw("The mean return while exploring.", &History::steps_played, &History::training_return,
       "steps played", "return");
  draw("Success in validation episodes.", &History::labels, &History::success_rate,
       "samples: expert labels and steps played", "success");
  if (rows.at(0).contains("cpu_s")) {
    draw("The same against time.", &History::cpu_s, &History::success_rate, "processor time (s)",
         "success");
  }

  page.heading("Figures, with a point for each seed");
  const Json figures = figures_of(rows);
  for (const auto& [figure, by_variant] : figures.items())
    page.figure(figure, plot_seeds(figure, by_variant), Page::Width::third);
  return page.html();
}

}  // namespace eyas
