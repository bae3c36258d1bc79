#include "eyas/robots/tracks.h"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace eyas {
namespace {

constexpr int64_t most_episodes = 8;
constexpr size_t most_points = 200;

/// Thinned, but with its end. Empty if there is no such column.
std::vector<double> column_of(const Trace& trace, const std::string& name) {
  const size_t column = std::ranges::find(trace.columns, name) - trace.columns.begin();
  if (column == trace.columns.size() || trace.rows.empty()) return {};
  const size_t count = std::min(most_points, trace.rows.size());
  std::vector<double> values(count);
  for (size_t i = 0; i < count; ++i) {
    values[i] = trace.rows[(i + 1) * trace.rows.size() / count - 1].at(column);
  }
  return values;
}

/// A line that ends in a dot for a success, and otherwise in a cross.
Json track_of(const Episode& episode, int64_t index) {
  const std::vector<double> x = column_of(episode.trace(), "x");
  const std::vector<double> y = column_of(episode.trace(), "y");
  if (x.empty() || y.empty()) return nullptr;
  std::vector<int> sizes(x.size());
  sizes.back() = 10;
  const bool succeeded = episode.outcome().status == Status::succeeded;
  return {{"x", x},
          {"y", y},
          {"name", escape_html(episode.outcome().name)},
          {"mode", "lines+markers"},
          {"line", {{"color", series_colour(index)}}},
          {"marker", {{"size", sizes}, {"opacity", 1}, {"symbol", succeeded ? "circle" : "x"}}}};
}

}  // namespace

void draw_tracks(const Evidence& evidence, Page& page) {
  const CellResult& result = evidence.results.at(0);
  Json layout = axes_layout("x (m)", "y (m)");
  layout["yaxis"]["scaleanchor"] = "x";
  layout["showlegend"] = false;
  for (const std::string pilot : {"policy", "expert", "baseline"}) {
    std::vector<Json> tracks(std::min(most_episodes, std::ssize(result.scores.at(pilot).outcomes)));
    evaluate(*result.cell.task, evidence.pilots.at(pilot), {.seed = evidence.seed, .traced = true},
             std::ssize(tracks),
             [&](int64_t i, const Episode& episode) { tracks[i] = track_of(episode, i); });
    if (tracks.at(0).is_null()) return;
    if (pilot == "policy") {
      page.heading("Tracks");
      page.paragraph(
          "The first episodes from above. A success ends in a dot, and any other in a cross.");
    }
    page.figure("The " + pilot, {{"data", tracks}, {"layout", layout}}, Page::Width::third);
  }
}

}  // namespace eyas
