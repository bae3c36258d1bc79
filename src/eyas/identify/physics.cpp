#include "eyas/identify/physics.h"

#include <cmath>

namespace eyas {
namespace {

/// Commands from this long before a window set the actuators' state at its start.
constexpr double lead_in_s = 1;

/// A body with constant velocity and rates, which moves along a helix.
class Coasting final : public Dynamics {
 public:
  const std::vector<Parameter>& parameters() const override { return none_; }

  void advance(std::span<double> state, std::span<const double> /*input*/,
               double duration_s) const override {
    BodyState body = BodyState::from(state.data());
    const Quaterniond half_turn = rotation_from_vector(body.rates_body * duration_s / 2);
    const Vector3d& start = body.velocity_body;
    const Vector3d middle = half_turn * start;
    const Vector3d mean_velocity = (start + 4 * middle + half_turn * middle) / 6;
    body.position_world += body.world_from_body * mean_velocity * duration_s;
    body.world_from_body *= half_turn * half_turn;
    BodyState::Vector::Map(state.data()) = body.vector();
  }

 private:
  std::vector<Parameter> none_;
};

}  // namespace

std::vector<Parameter> priors_with_actuators(const Equations& equations) {
  const double lag_s = equations.time_scales().lag_s;
  std::vector<Parameter> priors = equations.priors();
  priors.push_back({"input_delay_s", lag_s / 4, {0, 0.5}, lag_s / 4});
  priors.push_back({"input_lag_s", lag_s, {0, 0.5}, lag_s});
  return priors;
}

Physics::Physics(const StateSpace& space)
    : dynamics_(space.is_body() ? std::make_shared<Coasting>() : nullptr) {}

Physics::Physics(const Equations& equations, const std::vector<Parameter>& parameters)
    : dynamics_(equations.dynamics(parameters)),
      integration_s_(equations.time_scales().integration_s),
      delay_s_(parameters.end()[-2].value),
      lag_s_(parameters.end()[-1].value) {}

MatrixXd Physics::acting_inputs(const Window& window) const {
  const Flight& flight = *window.flight;
  const Index first = flight.sample(window.first);
  const Index count = flight.sample(window.steps);
  if (delay_s_ == 0 && lag_s_ == 0) return flight.inputs.middleCols(first, count);

  const auto whole_delay = Index(delay_s_ / flight.sample_s);
  const double part_delay = delay_s_ / flight.sample_s - double(whole_delay);
  // Of the distance from a command, the share left at the end of a sample, and on average in it.
  const double left_at_end = lag_s_ > 0 ? std::exp(-flight.sample_s / lag_s_) : 0;
  const double left_on_average = (1 - left_at_end) * lag_s_ / flight.sample_s;
  const auto lead_in = Index(lead_in_s / flight.sample_s);

  MatrixXd acting(flight.inputs.rows(), count);
  for (Index row = 0; row < acting.rows(); ++row) {
    const auto delayed = [&](Index k) {
      const double late = flight.inputs(row, std::max<Index>(first + k - whole_delay, 0));
      const double later = flight.inputs(row, std::max<Index>(first + k - whole_delay - 1, 0));
      return late + part_delay * (later - late);
    };
    double level = delayed(-lead_in);
    for (Index k = -lead_in; k < count; ++k) {
      const double command = delayed(k);
      if (k >= 0) acting(row, k) = command + left_on_average * (level - command);
      level = command + left_at_end * (level - command);
    }
  }
  return acting;
}

void Physics::advance(Eigen::Ref<VectorXd> state, const MatrixView& inputs, double sample_s) const {
  if (!dynamics_) return;
  const auto pieces = Index(std::ceil(sample_s / integration_s_));
  const Index stride = std::max<Index>(Index(integration_s_ / sample_s), 1);
  VectorXd input(inputs.rows());
  for (Index first = 0; first < inputs.cols(); first += stride) {
    const Index count = std::min(stride, inputs.cols() - first);
    input = inputs.middleCols(first, count).rowwise().mean();
    for (Index piece = 0; piece < pieces; ++piece) {
      dynamics_->advance({state.data(), size_t(state.size())}, {input.data(), size_t(input.size())},
                         sample_s * double(count) / double(pieces));
    }
  }
}

}  // namespace eyas
