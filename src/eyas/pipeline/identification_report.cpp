#include "eyas/pipeline/identification_report.h"

#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/core/text.h"
#include "eyas/identify/metrics.h"
#include "eyas/report/page.h"

namespace eyas {
namespace {

using Values = std::vector<double>;

constexpr size_t shown_flights = 2;
constexpr Index shown_forecasts = 15;
constexpr Index shown_states = 8;
constexpr size_t shown_residuals = 3000;

/// Breaks a plotted line.
constexpr double pen_up = std::numeric_limits<double>::quiet_NaN();

std::string colour_of(const std::string& model) {
  static const std::map<std::string, size_t> indices{
      {"enhanced", 0}, {"physics", 1}, {"gp", 2}, {"constant", 4}, {"recorded", 6}};
  return series_colour(indices.at(model));
}

Json line(const std::string& name, const Values& x, const Values& y) {
  return {{"name", name},
          {"x", x},
          {"y", y},
          {"mode", "lines"},
          {"line", {{"color", colour_of(name)}}}};
}

std::string title_of(const StateSpace::Group& group, const std::string& name) {
  static const std::map<std::string, std::string> symbols{
      {"", ""}, {"m", ", m"}, {"rad", ", rad"}, {"mps", ", m/s"}, {"radps", ", rad/s"}};
  return name + symbols.at(group.unit);
}

/// A number from a forecast after so many steps, from 0.
using Reading = std::function<double(const Forecast&, Index)>;

double time_s(const Forecast& forecast, Index step) {
  const Flight& flight = *forecast.window.flight;
  return flight.start_s + double(flight.sample(forecast.window.first + step)) * flight.sample_s;
}

Reading predicted(Index row) {
  return [row](const Forecast& forecast, Index step) {
    return step == 0 ? forecast.window.state(0)[row] : forecast.states(row, step - 1);
  };
}

/// One stroke for each forecast.
Values along(const Forecasts& forecasts, const Reading& reading) {
  Values values;
  for (const Forecast& forecast : forecasts) {
    for (Index step = 0; step <= forecast.window.steps; ++step)
      values.push_back(reading(forecast, step));
    values.push_back(pen_up);
  }
  return values;
}

/// Back-to-back forecasts along the start of one test flight, and what was recorded there.
class Comparison {
 public:
  Comparison(const Identification& result, Window stretch) : best_(result.models.back()) {
    const Spec& spec = result.spec;
    const Index steps = spec.steps_in(std::min(spec.fit_horizon_s, spec.horizons_s.back()));
    stretch.steps = std::min(stretch.steps, shown_forecasts * std::max<Index>(steps, 4));
    stretch_ = stretch;
    for (const ScoredModel& scored : result.models) {
      if (&scored != &best_ && scored.name != "physics") continue;
      forecasts_.emplace_back(scored.name, scored.model.forecast(slide({stretch}, steps, steps)));
    }
  }

  /// The recorded path, and each model's.
  Json paths_from_above() const {
    const Flight& flight = *stretch_.flight;
    const auto samples =
        flight.states.middleCols(flight.sample(stretch_.first), flight.sample(stretch_.steps) + 1);
    const auto row = [&](Index i) { return Values(samples.row(i).begin(), samples.row(i).end()); };
    Json traces = Json::array({line("recorded", row(0), row(1))});
    for (const auto& [name, forecasts] : forecasts_) {
      traces.push_back(line(name, along(forecasts, predicted(0)), along(forecasts, predicted(1))));
    }
    return traces;
  }

  /// Each model over time, with the best one's band, for a row that is also a degree of freedom.
  /// A body's position is drawn less the recorded one, whose sweep would hide the band.
  Json history(Index row) const {
    const Reading shown = [&](const Forecast& forecast, Index step) {
      return predicted(row)(forecast, step) - (is_body() ? forecast.window.state(step)[row] : 0);
    };
    const Reading recorded = [&](const Forecast& forecast, Index step) {
      return is_body() ? 0 : forecast.window.state(step)[row];
    };
    const Forecasts& best = forecasts_.back().second;
    Json traces{band(row, shown), line("recorded", along(best, time_s), along(best, recorded))};
    for (const auto& [name, forecasts] : forecasts_) {
      traces.push_back(line(name, along(forecasts, time_s), along(forecasts, shown)));
    }
    return traces;
  }

 private:
  bool is_body() const { return best_.model.space.is_body(); }

  Json band(Index row, const Reading& centre) const {
    Values x;
    Values y;
    for (const Forecast& forecast : forecasts_.back().second) {
      const Index steps = forecast.window.steps;
      for (Index signed_step = -steps; signed_step <= steps; ++signed_step) {
        const Index step = std::abs(signed_step);
        const double half = step == 0 ? 0 : best_.model.half_widths(forecast, step - 1)[row];
        x.push_back(time_s(forecast, step));
        y.push_back(centre(forecast, step) + std::copysign(half, double(signed_step)));
      }
      x.push_back(pen_up);
      y.push_back(pen_up);
    }
    return {{"name", "95%"},  {"x", x},           {"y", y},
            {"mode", "none"}, {"fill", "toself"}, {"fillcolor", colour_of(best_.name) + "40"}};
  }

  const ScoredModel& best_;
  Window stretch_;
  std::vector<std::pair<std::string, Forecasts>> forecasts_;
};

void draw_comparison(const Identification& result, const Window& stretch, Page& page) {
  const Spec& spec = result.spec;
  const size_t log = stretch.flight->log;
  const fs::path& path =
      log < spec.train.size() ? spec.train[log] : spec.test[log - spec.train.size()];
  const std::string name = path.filename().string();
  const Comparison comparison(result, stretch);
  if (spec.space.is_body()) {
    Json layout = axes_layout("x, m", "y, m");
    layout["yaxis"]["scaleanchor"] = "x";
    page.figure(name + " from above.",
                {{"data", comparison.paths_from_above()}, {"layout", layout}});
  }
  for (const StateSpace::Group& group : spec.space.judged_groups()) {
    for (Index row = group.first; row < std::min(group.first + group.size, shown_states); ++row) {
      const std::string title = spec.space.is_body() ? "predicted less recorded, m" : group.name;
      page.figure(name + ": " + group.name_of(row) + '.',
                  {{"data", comparison.history(row)}, {"layout", axes_layout("time, s", title)}});
    }
  }
}

void draw_errors(const Identification& result, const StateSpace::Group& group, Page& page) {
  const Spec& spec = result.spec;
  Json curves = Json::array();
  Json histograms = Json::array();
  for (const ScoredModel& scored : result.models) {
    Values horizons_s;
    Values errors;
    for (Index step = 0; step < spec.steps_in(spec.horizons_s.back()); ++step) {
      horizons_s.push_back(double(step + 1) * spec.step_s);
      errors.push_back(rms_error(scored.forecasts, group, step));
    }
    curves.push_back(line(scored.name, horizons_s, errors));
    if (scored.name == "constant") continue;
    Values residuals;
    for (const Forecast& forecast : scored.forecasts) {
      for (Index i = 0; i < group.size; ++i)
        residuals.push_back(forecast.errors(group.first + i, 0));
    }
    histograms.push_back({{"type", "histogram"},
                          {"name", scored.name},
                          {"x", thinned(residuals, shown_residuals)},
                          {"opacity", 0.5},
                          {"bingroup", "all"},
                          {"marker", {{"color", colour_of(scored.name)}}}});
  }
  Json layout = axes_layout("horizon, s", title_of(group, "RMSE"));
  layout["yaxis"]["rangemode"] = "tozero";
  page.figure("Error in " + group.name + " against horizon.",
              {{"data", curves}, {"layout", layout}});
  layout = axes_layout(title_of(group, "recorded less predicted"), "count");
  layout["barmode"] = "overlay";
  page.figure("Residuals in " + group.name + " after one step.",
              {{"data", histograms}, {"layout", layout}});
}

void draw_parameters(const ParameterBelief& belief, Page& page) {
  const std::vector<Parameter> estimates = belief.estimates();
  const std::vector<std::string> unrevealed = belief.unrevealed();
  const auto format = [](const Parameter& parameter) {
    return fmt::format("{:.4g} ± {:.2g}", parameter.value, parameter.spread);
  };
  TextTable rows;
  for (size_t i = 0; i < estimates.size(); ++i) {
    const Parameter& prior = belief.priors[i];
    const bool hidden = std::ranges::count(unrevealed, prior.name) > 0;
    const char* note = hidden ? "not revealed by these logs" : "";
    rows.push_back(
        {prior.name, format(estimates[i]), format(prior), prior.spread > 0 ? note : "given"});
  }
  page.heading("Parameters");
  page.paragraph("Each with one standard deviation, which assumes that the equations are right.");
  page.table({"", "fitted", "first guess", ""}, rows);
}

}  // namespace

std::string render_identification(const Identification& result) {
  const Spec& spec = result.spec;
  Page page("Eyas: a model of " + (spec.equations ? "a " + spec.robot : "logged states"));
  for (const std::string& note : data_notes(result)) page.paragraph(note);
  page.heading("Scores");
  const TextTable scores = score_table(result, Coverage::by_group);
  page.table(scores.front(), {scores.begin() + 1, scores.end()});
  page.paragraph(
      fmt::format("On held-out training flights, the {} model did best with {:.0f}% of its "
                  "learnt residual.",
                  result.models.back().name, 100 * result.models.back().model.trust));

  page.heading("Forecasts");
  page.paragraph("Each starts from a recorded state and runs open loop on the recorded inputs.");
  for (const Window& stretch : thinned(result.test, shown_flights)) {
    draw_comparison(result, stretch, page);
  }
  page.heading("Errors");
  for (const StateSpace::Group& group : spec.space.groups()) {
    if (group.first < shown_states || spec.space.is_body()) draw_errors(result, group, page);
  }
  if (spec.equations) draw_parameters(result.belief, page);
  return page.html();
}

}  // namespace eyas
