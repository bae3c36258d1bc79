#pragma once

#include "eyas/learn/network.h"

namespace eyas::quadrotor {

/// Swaps left and right in a sample that has the state `course` and the lattice's labels.
Network::Mirror lattice_mirror();

}  // namespace eyas::quadrotor
