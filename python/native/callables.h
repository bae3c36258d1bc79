#pragma once

#include "bindings.h"
#include "eyas/learn/collect.h"

// Python functions inside the episode loop. Each is called with the observation, the true state,
// the episode's number and the step's. They are borrowed, and take the GIL only while they run.
// Episodes must be traced, and played one after another.

namespace eyas::python {

/// `decide` returns an action of the task's size.
Pilot callable_pilot(nb::handle decide);

/// Lets `gate` say whether the expert flies, in place of the strategy's own rule. It is also given
/// the learner's action, the expert's, and the margin of safety.
void install_gate(nb::handle gate, Crew& crew);

}  // namespace eyas::python
