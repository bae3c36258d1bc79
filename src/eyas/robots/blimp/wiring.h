#pragma once

#include "eyas/identify/spec.h"
#include "eyas/robots/blimp/onboard/mixer.h"

namespace eyas::blimp {

/// For the blimp of a spec, from where its fans are and which way they point. An input that drives
/// no fan is held at its entry in `typical_inputs`, which are in the model's units.
Wiring wiring_of(const Spec& spec, const VectorXd& typical_inputs);

/// For each input, the model's units in one of the log's.
VectorXd input_units(const Spec& spec);

}  // namespace eyas::blimp
