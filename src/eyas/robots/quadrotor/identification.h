#pragma once

#include <filesystem>

#include "eyas/core/random.h"
#include "eyas/identify/equations.h"
#include "eyas/robots/quadrotor/dynamics.h"

namespace eyas::quadrotor {

/// The quadrotor as `eyas identify` sees it: `RotorDynamics` behind a curve from the logged
/// commands to rotor speeds.
std::unique_ptr<Equations> make_equations();

/// A model from `eyas identify`, in the simulator's terms. Its input delay counts as motor lag.
class IdentifiedAirframe {
 public:
  /// Throws InputError if `folder` does not hold a quadrotor's model.
  explicit IdentifiedAirframe(const std::filesystem::path& folder);

  /// Sets all that motion reveals, which leaves the radius, to the fitted values.
  void apply_to(Airframe& airframe) const;

  /// One of the airframes that the logs allow.
  Airframe draw(Random& random) const;

  /// The acceleration that the Gaussian processes add. Their torque is left out, since it was
  /// learnt over steps far longer than the attitude loop takes to answer it.
  Vector3d residual_world(const State& state) const;

 private:
  struct Fitted;
  std::shared_ptr<const Fitted> fitted_;
};

}  // namespace eyas::quadrotor
