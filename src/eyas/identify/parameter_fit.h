#pragma once

#include "eyas/identify/parameter_belief.h"
#include "eyas/identify/physics.h"

namespace eyas {

/// Fits the parameters of `equations` to `stretches` by the error of open-loop rollouts of up to
/// `horizon_steps`, with a robust loss. `priors` are in the order of `priors_with_actuators`.
ParameterBelief fit_parameters(const Equations& equations, const std::vector<Parameter>& priors,
                               const Windows& stretches, Index horizon_steps);

/// The same for a part of the data that gave `fitted`, in fewer iterations since it starts there.
std::vector<Parameter> refit_parameters(const Equations& equations, const ParameterBelief& fitted,
                                        const Windows& stretches, Index horizon_steps);

}  // namespace eyas
