#pragma once

#include "eyas/identify/equations.h"

namespace eyas::blimp {

/// The blimp as `eyas identify` sees it: a preset airframe, whose thrusters a spec may amend.
std::unique_ptr<Equations> make_equations();

}  // namespace eyas::blimp
