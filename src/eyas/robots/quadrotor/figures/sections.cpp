#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/robots/quadrotor/figures.h"
#include "eyas/robots/quadrotor/figures/plots.h"
#include "eyas/robots/quadrotor/task.h"

namespace eyas::quadrotor {
namespace {

struct Role {
  const char* key;
  const char* name;
};
constexpr std::array<Role, 3> roles{
    {{"policy", "policy"}, {"expert", "expert"}, {"baseline", "blind"}}};

using Cells = std::vector<const CellResult*>;

const FlightTask& task_of(const CellResult& result) {
  return dynamic_cast<const FlightTask&>(*result.cell.task);
}

std::vector<Cells> group_by_world(const Evidence& evidence) {
  std::vector<Cells> worlds;
  for (const CellResult& result : evidence.results) {
    if (worlds.empty() || &task_of(*worlds.back()[0]).world() != &task_of(result).world())
      worlds.emplace_back();
    worlds.back().push_back(&result);
  }
  return worlds;
}

Track fly(const Evidence& evidence, const CellResult& result, size_t role, int64_t index,
          const std::optional<Pilot>& adviser = std::nullopt) {
  const Pilot& pilot = evidence.pilots.at(roles[role].key);
  return {roles[role].name, series_colour(role),
          Recording::make(*result.cell.task, pilot, evidence.seed, index, adviser)};
}

/// The first episode in which flying straight fails, whatever the policy made of it.
int64_t first_obstructed(const CellResult& result) {
  const auto& outcomes = result.scores.at("baseline").outcomes;
  const auto found = std::ranges::find(outcomes, Status::failed, &Outcome::status);
  return found == outcomes.end() ? 0 : found - outcomes.begin();
}

Json plot_success(const Cells& cells) {
  Json data;
  for (size_t role = 0; role < roles.size(); ++role) {
    Json& trace = data.emplace_back(Json{{"name", roles[role].name},
                                         {"line", {{"color", series_colour(role)}}},
                                         {"zorder", -int(role)},
                                         {"error_y", {{"thickness", 1}}}});
    for (const CellResult* cell : cells) {
      const Score& score = cell->scores.at(roles[role].key);
      trace["x"].push_back(task_of(*cell).speed_mps());
      trace["y"].push_back(score.success_rate());
      trace["error_y"]["array"].push_back(score.interval95().high - score.success_rate());
      trace["error_y"]["arrayminus"].push_back(score.success_rate() - score.interval95().low);
    }
  }
  Json layout = axes_layout("speed (m/s)", "success");
  layout["yaxis"].update({{"range", {-0.03, 1.03}}, {"tickformat", ".0%"}});
  layout["height"] = 300;
  return {{"data", data}, {"layout", layout}};
}

void draw_decisions(const Evidence& evidence, const CellResult& result, Page& page) {
  const Track track =
      fly(evidence, result, 0, first_obstructed(result), evidence.pilots.at("expert"));
  const auto& moments = track.recording.moments;
  if (moments.empty()) return;
  page.heading("Replay");
  page.figure(result.cell.name +
                  ". Left, the camera's depth. Right, the network's picture of the half of the "
                  "world toward the goal, with what it remembers. White is unknown.",
              plot_replay(track), Page::Width::full);

  page.heading("The expert's and the policy's splines");
  page.paragraph(
      "Control points from above, where the expert swerved most in each sixth of that flight.");
  const auto swerve = [](const Recording::Moment& moment) {
    const BSpline& advice = moment.advice;
    return advice.at(0)
        .velocity.cross(advice.at(advice.duration_s()).position - advice.at(0).position)
        .norm();
  };
  const size_t parts = std::min<size_t>(6, moments.size());
  for (size_t part = 0; part < parts; ++part) {
    const auto& moment = *std::ranges::max_element(
        moments.begin() + moments.size() * part / parts,
        moments.begin() + moments.size() * (part + 1) / parts, {}, swerve);
    page.figure(fmt::format("At {:.1f} s", moment.time_s),
                plot_splines(track, moment, series_colour(1)), Page::Width::third);
  }
}

void draw_failures(const Evidence& evidence, Page& page) {
  page.heading("Failures");
  std::vector<std::vector<std::string>> counts;
  std::vector<std::pair<std::string, Json>> examples;
  for (const std::string& kind : Judge::outcome_names()) {
    if (kind == "success") continue;
    auto& row = counts.emplace_back(1, kind);
    for (const Role& role : roles) {
      int64_t count = 0;
      for (const CellResult& result : evidence.results) {
        count += std::ranges::count(result.scores.at(role.key).outcomes, kind, &Outcome::name);
      }
      row.push_back(std::to_string(count));
    }
    for (const CellResult& result : evidence.results) {
      const auto& outcomes = result.scores.at("policy").outcomes;
      const int64_t index = std::ranges::find(outcomes, kind, &Outcome::name) - outcomes.begin();
      if (index == std::ssize(outcomes)) continue;
      examples.emplace_back(
          fmt::format("The policy's first {}: {}, episode {}", kind, result.cell.name, index),
          plot_from_above({fly(evidence, result, 0, index), fly(evidence, result, 1, index)}));
      break;
    }
  }
  page.table({"In all cells", roles[0].name, roles[1].name, roles[2].name}, counts);
  for (const auto& [caption, plot] : examples) page.figure(caption, plot, Page::Width::full);
}

}  // namespace

void draw_flights(const Evidence& evidence, Page& page) {
  const std::vector<Cells> worlds = group_by_world(evidence);
  page.heading("Success against speed");
  for (const Cells& cells : worlds) {
    page.figure(task_of(*cells[0]).world().name() + ", with 95% intervals", plot_success(cells),
                worlds.size() == 3 ? Page::Width::third : Page::Width::half);
  }

  page.heading("Flights");
  page.paragraph(
      "In each world, the first episode that cannot be flown straight. From above, an "
      "obstacle is cut at the height at which the policy passes it.");
  const auto typical = [](const Cells& cells) -> const CellResult& {
    return *cells[(cells.size() - 1) / 2];
  };
  for (const Cells& cells : worlds) {
    const CellResult& result = typical(cells);
    std::vector<Track> tracks;
    tracks.reserve(roles.size());
    for (size_t role = 0; role < roles.size(); ++role)
      tracks.push_back(fly(evidence, result, role, first_obstructed(result)));
    page.figure(result.cell.name, plot_from_above(tracks), Page::Width::full);
    if (&cells == &worlds.back())
      page.figure("The same in 3D. Drag to turn it.", plot_in_3d(tracks), Page::Width::full);
  }
  draw_decisions(evidence, typical(worlds.front()), page);
  draw_failures(evidence, page);
}

}  // namespace eyas::quadrotor
