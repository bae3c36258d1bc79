#include "eyas/identify/validation.h"

#include <array>
#include <limits>

#include "eyas/identify/quantile.h"

namespace eyas {
namespace {

constexpr size_t choosing_rollouts = 400;
constexpr size_t calibrating_rollouts = 1500;
constexpr double smallest_error = 1e-9;
constexpr double unbounded = std::numeric_limits<double>::infinity();

/// Successive steps are not independent, so the likelihood's noise is if anything too small.
const std::vector<double> noise_factors{2, 8, 32};
constexpr std::array lesser_trusts{0.75, 0.5, 0.25, 0.0};

struct Choice {
  size_t noise = 0;  ///< An index of `noise_factors`.
  double trust = 1;
};

/// The models of every fold, which forecast only what they have not seen.
class CrossValidation {
 public:
  CrossValidation(const StateSpace& space, const ResidualPrior& prior,
                  const std::vector<FittedFold>& folds, Index inducing_points)
      : space_(space), folds_(folds) {
    for (const auto& [flights, physics] : folds) {
      residuals_.push_back(prior.condition(transitions_of(space, physics, flights.kept),
                                           noise_factors, inducing_points));
    }
  }

  Forecasts forecast(const Choice& choice, Index steps, size_t limit) const {
    Forecasts all;
    for (size_t k = 0; k < folds_.size(); ++k) {
      const Model model{space_, folds_[k].physics, residuals_[k][choice.noise], choice.trust};
      const Windows starts = slide(folds_[k].flights.held_out, steps, 1);
      std::ranges::move(model.forecast(thinned(starts, limit / folds_.size())),
                        std::back_inserter(all));
    }
    return all;
  }

  /// The sum of the logarithms of the errors, so that no unit or horizon outweighs another.
  double cost(const Choice& choice, Index steps) const {
    const Forecasts forecasts = forecast(choice, steps, choosing_rollouts);
    const Index reached = std::ranges::max(forecasts, {}, [](const Forecast& f) {
                            return f.window.steps;
                          }).window.steps;
    double sum = 0;
    for (const StateSpace::Group& group : space_.judged_groups()) {
      for (Index step = 0; step < reached; ++step) {
        sum += std::log(rms_error(forecasts, group, step) + smallest_error);
      }
    }
    return std::isfinite(sum) ? sum : unbounded;
  }

 private:
  const StateSpace& space_;
  const std::vector<FittedFold>& folds_;
  std::vector<std::vector<Residual>> residuals_;
};

/// First the noise at full trust, then the trust.
Choice choose(const CrossValidation& validation, Index steps) {
  Choice best;
  double least_cost = validation.cost(best, steps);
  const auto consider = [&](const Choice& choice) {
    const double cost = validation.cost(choice, steps);
    if (cost > least_cost) return false;
    best = choice;
    least_cost = cost;
    return true;
  };
  for (size_t noise = 1; noise < noise_factors.size(); ++noise) consider({noise, 1});
  for (const double trust : lesser_trusts) {
    if (!consider({best.noise, trust}) && std::isfinite(least_cost)) break;
  }
  return best;
}

/// The widths that cover 95% of the errors of `forecasts`: conformal prediction, by horizon and by
/// degree of freedom. A horizon that no forecast reaches gets an unbounded interval.
MatrixXd calibrate(const Forecasts& forecasts, Index freedoms, Index steps) {
  MatrixXd widths(freedoms, steps);
  for (Index step = 0; step < steps; ++step) {
    for (Index freedom = 0; freedom < freedoms; ++freedom) {
      std::vector<double> needed;
      for (const Forecast& forecast : forecasts) {
        if (step >= forecast.window.steps) continue;
        const double width = std::abs(forecast.errors(freedom, step)) / forecast.novelty[step];
        needed.push_back(std::isnan(width) ? unbounded : std::max(width, smallest_error));
      }
      widths(freedom, step) = needed.empty() ? unbounded : quantile(needed, 0.95);
    }
  }
  return widths;
}

}  // namespace

Model learn_residual(const StateSpace& space, const Physics& physics, const Windows& training,
                     const std::vector<FittedFold>& folds, const Horizons& horizons,
                     const ResidualOptions& options) {
  const ResidualPrior prior(space, physics, training, options);
  // Half the inducing points rank the choices as well, in a quarter of the time.
  const CrossValidation validation(space, prior, folds, options.inducing_points / 2);
  const Choice choice = choose(validation, horizons.fitted_steps);
  const Forecasts held_out =
      validation.forecast(choice, horizons.scored_steps, calibrating_rollouts);
  const Transitions transitions = transitions_of(space, physics, training);
  return {
      space, physics,
      prior.condition(transitions, {noise_factors[choice.noise]}, options.inducing_points).front(),
      choice.trust, calibrate(held_out, space.freedoms(), horizons.scored_steps)};
}

}  // namespace eyas
