#pragma once

#include "eyas/identify/equations.h"
#include "eyas/robots/blimp/airframe.h"

namespace eyas::blimp {

/// The blimp as `eyas identify` sees it: a preset airframe, whose thrusters a spec may amend.
std::unique_ptr<Equations> make_equations();

/// As described, before any fit. `equations` must come from `make_equations`.
const Airframe& airframe_of(const Equations& equations);

}  // namespace eyas::blimp
