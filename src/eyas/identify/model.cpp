#include "eyas/identify/model.h"

#include <span>

#include "eyas/sim/threads.h"

namespace eyas {
namespace {

/// Forecasts advance together in batches, so that the processes answer with matrix products.
constexpr Index batch_size = 64;

void roll_out(const Model& model, std::span<Forecast> batch) {
  std::vector<MatrixXd> inputs;
  Index longest = 0;
  for (const Forecast& forecast : batch) {
    inputs.push_back(model.physics.acting_inputs(forecast.window));
    longest = std::max(longest, forecast.window.steps);
  }
  const Index feature_count = model.residual ? model.residual->scaling.feature_centre.size() : 0;
  MatrixXd features = MatrixXd::Zero(std::ssize(batch), feature_count);
  VectorXd novelty_sum = VectorXd::Zero(std::ssize(batch));

  for (Index step = 0; step < longest; ++step) {
    for (Index i = 0; i < std::ssize(batch); ++i) {
      auto& [window, states, errors, novelty] = batch[i];
      if (step >= window.steps) continue;
      const MatrixView acting = window.flight->during(step, inputs[i]);
      states.col(step) = step == 0 ? window.state(0) : VectorView(states.col(step - 1));
      if (model.residual) features.row(i) = step_features(model.space, states.col(step), acting);
      model.physics.advance(states.col(step), acting, window.flight->sample_s);
    }
    if (!model.residual) continue;
    const Residual::Prediction prediction = model.residual->predict(features);
    novelty_sum += prediction.novelty;
    for (Index i = 0; i < std::ssize(batch); ++i) {
      auto& [window, states, errors, novelty] = batch[i];
      if (step >= window.steps) continue;
      const VectorXd offset = model.trust * prediction.offsets.row(i);
      states.col(step) = model.space.shifted(states.col(step), offset);
      novelty[step] = std::sqrt(novelty_sum[i] / double(step + 1));
    }
  }
}

/// The mean of `value` over the forecasts that reach `step`.
double mean_at(const Forecasts& forecasts, Index step,
               const std::function<double(const Forecast&)>& value) {
  double sum = 0;
  double count = 0;
  for (const Forecast& forecast : forecasts) {
    if (step >= forecast.window.steps) continue;
    sum += value(forecast);
    ++count;
  }
  return sum / count;
}

}  // namespace

Forecasts Model::forecast(const Windows& windows) const {
  Forecasts forecasts;
  for (const Window& window : windows) {
    forecasts.push_back({window, MatrixXd(space.size(), window.steps),
                         MatrixXd(space.freedoms(), window.steps), VectorXd::Ones(window.steps)});
  }
  const Index count = std::ssize(forecasts);
  parallel_for((count + batch_size - 1) / batch_size, [&](int64_t index) {
    const Index first = index * batch_size;
    const auto batch = std::span(forecasts).subspan(first, std::min(batch_size, count - first));
    roll_out(*this, batch);
    for (auto& [window, states, errors, novelty] : batch) {
      for (Index step = 0; step < window.steps; ++step) {
        errors.col(step) = space.error(states.col(step), window.state(step + 1));
      }
    }
  });
  return forecasts;
}

double rms_error(const Forecasts& forecasts, const StateSpace::Group& group, Index step) {
  return std::sqrt(mean_at(forecasts, step, [&](const Forecast& forecast) {
    return forecast.errors.col(step).segment(group.first, group.size).squaredNorm();
  }));
}

double coverage(const Model& model, const Forecasts& forecasts, const StateSpace::Group& group,
                Index step) {
  return mean_at(forecasts, step, [&](const Forecast& forecast) {
    const VectorXd excess =
        forecast.errors.col(step).cwiseAbs() - model.half_widths(forecast, step);
    return (excess.segment(group.first, group.size).array() <= 0).cast<double>().mean();
  });
}

}  // namespace eyas
