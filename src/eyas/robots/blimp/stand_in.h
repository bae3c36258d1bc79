#pragma once

#include <memory>

#include "eyas/robots/blimp/plant.h"

namespace eyas::blimp {

inline constexpr double stand_in_step_s = 0.25;

/// A simulator in the place of a real `vectored` blimp, with effects that the fitted equations
/// lack. Its commands are `fans`, `tilt` and `tail`, each from -1 to 1.
std::unique_ptr<Plant> make_stand_in(const BodyState& start, Random random);

}  // namespace eyas::blimp
