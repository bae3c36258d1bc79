#pragma once

#include "eyas/core/random.h"
#include "eyas/robots/quadrotor/worlds/site.h"

namespace eyas::quadrotor {

/// A site to learn in: some mixture of trunks, poles, wires, blocks, bushy trees, walls and rooms,
/// about as dense as can be flown at `speed_mps`, with a goal at any distance and height.
Site draw_clutter(double speed_mps, Random& random);

}  // namespace eyas::quadrotor
