#pragma once

#include "eyas/robots/blimp/airframe.h"

namespace eyas::blimp {

/// A rigid body in evenly moving air, by Kirchhoff's equations. The state is the `BodyState` of the
/// markers, and the inputs are those of `Airframe::input_names`.
class BlimpDynamics final : public Dynamics {
 public:
  /// `parameters` begin with a value for each that `airframe.for_each_parameter` visits.
  BlimpDynamics(Airframe airframe, std::vector<Parameter> parameters);

  /// With the values that `airframe` has.
  explicit BlimpDynamics(const Airframe& airframe)
      : BlimpDynamics(airframe, airframe.parameters()) {}

  const std::vector<Parameter>& parameters() const override { return parameters_; }
  void advance(std::span<double> state, std::span<const double> input,
               double duration_s) const override;

 private:
  struct Loading;
  struct Wiring {
    size_t thrust;
    size_t servo;
  };

  Loading loading_at(std::span<const double> input) const;

  Airframe airframe_;
  std::vector<Parameter> parameters_;
  std::vector<Wiring> wiring_;  ///< For each thruster, the indices of its inputs.
  size_t slider_input_;
};

}  // namespace eyas::blimp
