#include "eyas/identify/identify.h"

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/identify/parameter_fit.h"
#include "eyas/identify/validation.h"

namespace eyas {
namespace {

constexpr double start_interval_s = 0.5;
constexpr size_t most_scored_rollouts = 3000;
constexpr Index fewest_training_steps = 2;

/// If commands change in the first step, nothing tells what the actuators were doing before it.
bool starts_in_transient(const Flight& flight) {
  const MatrixView commands = flight.during(0, flight.inputs);
  return !commands.isApprox(commands.col(0).replicate(1, commands.cols()), 1e-6);
}

Identification read_and_split(const Spec& spec) {
  if (spec.train.empty()) throw InputError(spec.layout.origin + ": list the logs under `train`");
  std::vector<fs::path> logs = spec.train;
  std::ranges::copy(spec.test, std::back_inserter(logs));
  auto set = std::make_unique<FlightSet>(read_flights(logs, spec.layout, spec.step_s));
  Identification result{spec};
  for (Window window : whole(set->flights)) {
    if (starts_in_transient(*window.flight)) {
      window = {window.flight, 1, window.steps - 1};
      ++set->steps_left_out;
    }
    if (window.steps == 0) continue;
    (window.flight->log < std::ssize(spec.train) ? result.training : result.test).push_back(window);
  }
  result.flights = std::move(set);
  if (const std::vector<Fold> fifths = make_folds(result.training, 5);
      spec.test.empty() && !fifths.empty()) {
    result.training = fifths.back().kept;
    result.test = fifths.back().held_out;
  }
  if (step_count(result.training) < fewest_training_steps || result.test.empty()) {
    throw InputError(fmt::format(
        "{}: the logs give {} steps of {} s to fit to and {} to score on, which is too few",
        spec.layout.origin, step_count(result.training), spec.step_s, step_count(result.test)));
  }
  return result;
}

}  // namespace

Identification identify(const Spec& spec, const Progress& progress) {
  const int64_t stages = spec.equations ? 4 + spec.folds : 2;
  int64_t done = 0;
  const auto finish_stage = [&] { progress("Identifying", std::min(++done, stages - 1), stages); };

  Identification result = read_and_split(spec);
  const StateSpace& space = spec.space;
  const Windows& training = result.training;
  const Horizons horizons{spec.steps_in(spec.fit_horizon_s), spec.steps_in(spec.horizons_s.back())};
  finish_stage();

  const Physics constant(space);
  std::vector<FittedFold> folds;
  for (const Fold& fold : make_folds(training, spec.folds)) folds.push_back({fold, constant});
  result.models.push_back({"constant", {space, constant}});
  result.models.push_back(
      {"gp", learn_residual(space, constant, training, folds, horizons, spec.gp)});
  finish_stage();

  if (spec.equations) {
    const Equations& equations = *spec.equations;
    result.belief = fit_parameters(equations, spec.priors, training, horizons.fitted_steps);
    const Physics physics(equations, result.belief.estimates());
    finish_stage();
    for (FittedFold& fold : folds) {
      fold.physics = {equations, refit_parameters(equations, result.belief, fold.flights.kept,
                                                  horizons.fitted_steps)};
      finish_stage();
    }
    result.models.insert(result.models.begin() + 1, {"physics", {space, physics}});
    result.models.push_back(
        {"enhanced", learn_residual(space, physics, training, folds, horizons, spec.gp)});
  }

  const Windows starts =
      thinned(slide(result.test, horizons.scored_steps, spec.steps_in(start_interval_s)),
              most_scored_rollouts);
  for (ScoredModel& scored : result.models) scored.forecasts = scored.model.forecast(starts);
  progress("Identifying", stages, stages);
  return result;
}

}  // namespace eyas
