#include "eyas/robots/blimp/figures.h"

#include <nlohmann/json.hpp>

#include "eyas/robots/blimp/voyage.h"

namespace eyas::blimp {
namespace {

constexpr int64_t shown_voyages = 6;
constexpr size_t stride = 3;

/// A pilot's traces, in the order of the episodes.
using Traces = std::vector<Trace>;

Traces fly(const Evidence& evidence, const std::string& pilot) {
  const CellResult& result = evidence.results.at(0);
  Traces traces;
  for (int64_t index = 0;
       index < std::min(shown_voyages, std::ssize(result.scores.at(pilot).outcomes)); ++index) {
    const auto episode =
        result.cell.task->start({.seed = evidence.seed, .index = index, .traced = true});
    play(*episode, evidence.pilots.at(pilot).join(*episode));
    traces.push_back(episode->trace());
  }
  return traces;
}

std::vector<double> column(const Trace& trace, const std::string& name, double scale = 1) {
  const auto index = std::ranges::find(trace.columns, name) - trace.columns.begin();
  std::vector<double> values;
  for (size_t i = 0; i < trace.rows.size(); i += stride) {
    values.push_back(std::round(1e4 * scale * trace.rows[i][index]) / 1e4);
  }
  return values;
}

/// A line for each voyage: solid for the policy's, and dotted for the baseline's.
Json compare(const Traces& policy, const Traces& baseline, const std::string& x,
             const std::string& y, double scale) {
  Json data = Json::array();
  for (const Traces* traces : {&policy, &baseline}) {
    const char* name = traces == &policy ? "policy" : "baseline";
    for (size_t i = 0; i < traces->size(); ++i) {
      data.push_back({{"name", name},
                      {"legendgroup", name},
                      {"showlegend", i == 0},
                      {"x", column((*traces)[i], x)},
                      {"y", column((*traces)[i], y, scale)},
                      {"line",
                       {{"color", series_colour(i)},
                        {"width", 1.5},
                        {"dash", traces == &policy ? "solid" : "dot"}}}});
    }
  }
  return data;
}

Json plot_paths(const Traces& policy, const Traces& baseline) {
  Json data = compare(policy, baseline, "x", "y", 1);
  Json& goals =
      data.emplace_back(Json{{"name", "goals"},
                             {"mode", "markers"},
                             {"marker", {{"symbol", "x"}, {"size", 8}, {"color", "black"}}}});
  for (const Trace& trace : policy) {
    goals["x"].push_back(column(trace, "goal_x")[0]);
    goals["y"].push_back(column(trace, "goal_y")[0]);
  }
  Json layout = axes_layout("x (m)", "y (m)");
  layout["yaxis"]["scaleanchor"] = "x";
  return {{"data", data}, {"layout", layout}};
}

Json plot_commands(const Trace& trace) {
  Json data = Json::array();
  for (const std::string& input : std::span(trace.columns).subspan(Voyage::first_command_column)) {
    data.push_back(
        {{"name", escape_html(input)},
         {"x", column(trace, "t")},
         {"y", column(trace, input)},
         {"line", {{"shape", "hv"}, {"width", 1.5}, {"color", series_colour(data.size())}}}});
  }
  return {{"data", data}, {"layout", axes_layout("time (s)", "command, in the log's units")}};
}

}  // namespace

void draw_voyages(const Evidence& evidence, bool steers_position, Page& page) {
  const Traces policy = fly(evidence, "policy");
  const Traces baseline = fly(evidence, "baseline");
  page.heading("Voyages");
  page.paragraph(evidence.results.at(0).cell.task->caveat());
  page.figure("How far from the goal, in the first episodes.",
              {{"data", compare(policy, baseline, "t", "error", steers_position ? 1 : degrees(1))},
               {"layout", axes_layout("time (s)", steers_position ? "distance (m)"
                                                                  : "heading error (degrees)")}});
  if (steers_position) page.figure("The same from above.", plot_paths(policy, baseline));
  page.figure("The policy's commands in the first.", plot_commands(policy.at(0)));
}

}  // namespace eyas::blimp
