#pragma once

#include <span>
#include <string>
#include <vector>

#include <Eigen/Core>

#include "eyas/core/range.h"

namespace eyas {

/// A physical constant of a robot. Its name ends with its unit.
struct Parameter {
  std::string name;
  double value = 0;
  Range bounds;
  double spread = 0;  ///< How far off `value` may be, as a standard deviation. 0: it is known.
};

/// How a robot's state moves under its inputs. Constant, so that threads can share it.
class Dynamics {
 public:
  virtual ~Dynamics() = default;

  virtual const std::vector<Parameter>& parameters() const = 0;

  /// Moves `state` on by one short step, during which `input` is held.
  virtual void advance(std::span<double> state, std::span<const double> input,
                       double duration_s) const = 0;
};

/// One classical Runge-Kutta step of `state' = derivative(state)`, for any scalar.
template <class State, class Derivative>
State runge_kutta4(const State& state, double duration_s, const Derivative& derivative) {
  using Scalar = typename State::Scalar;
  const State k1 = derivative(state);
  const State k2 = derivative(State(state + Scalar(duration_s / 2) * k1));
  const State k3 = derivative(State(state + Scalar(duration_s / 2) * k2));
  const State k4 = derivative(State(state + Scalar(duration_s) * k3));
  return state + Scalar(duration_s / 6) * (k1 + Scalar(2) * (k2 + k3) + k4);
}

}  // namespace eyas
