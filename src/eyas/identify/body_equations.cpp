#include "eyas/identify/body_equations.h"

namespace eyas {
namespace {

class BodyDynamics final : public Dynamics {
 public:
  BodyDynamics(BodyEquations::Accelerate accelerate, std::vector<Parameter> parameters)
      : accelerate_(std::move(accelerate)), parameters_(std::move(parameters)) {}

  const std::vector<Parameter>& parameters() const override { return parameters_; }

  void advance(std::span<double> state, std::span<const double> input,
               double duration_s) const override {
    const auto derivative = [&](const BodyState::Vector& values) {
      const BodyState body = BodyState::from(values.data());
      const Vector3d half_rates = body.rates_body / 2;
      const Quaterniond spin(0, half_rates.x(), half_rates.y(), half_rates.z());
      const BodyAcceleration change = accelerate_(body, input, parameters_);
      return BodyState{body.velocity_world(), body.world_from_body * spin, change.velocity_body,
                       change.rates_body}
          .vector();
    };
    BodyState next = BodyState::from(
        runge_kutta4(BodyState::Vector(state.data()), duration_s, derivative).data());
    next.world_from_body.normalize();
    BodyState::Vector::Map(state.data()) = next.vector();
  }

 private:
  BodyEquations::Accelerate accelerate_;
  std::vector<Parameter> parameters_;
};

}  // namespace

std::shared_ptr<const Dynamics> BodyEquations::dynamics(std::vector<Parameter> parameters) const {
  return std::make_shared<BodyDynamics>(accelerate_, std::move(parameters));
}

}  // namespace eyas
