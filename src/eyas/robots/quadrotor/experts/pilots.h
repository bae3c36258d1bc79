#pragma once

#include "eyas/robots/quadrotor/experts/kinodynamic.h"
#include "eyas/robots/quadrotor/experts/lattice.h"

// The built-in pilots. Each answers in the encoding of the flight that it joins.

namespace eyas::quadrotor {

/// Only as a manoeuvre do its labels keep their candidates.
Pilot lattice_pilot(const LatticeOptions& options);

/// Throws InputError unless actions have the heading that the perception-aware expert chooses.
void require_heading(const OnboardOptions& onboard);

/// With `perception`, it is the perception-aware expert.
Pilot kinodynamic_pilot(const KinodynamicOptions& options,
                        const std::optional<PerceptionOptions>& perception = std::nullopt);

/// Flies straight at the goal.
Pilot blind_pilot();

}  // namespace eyas::quadrotor
