#pragma once

#include <vector>

#include "eyas/robots/quadrotor/experts/problem.h"

namespace eyas::quadrotor {

/// Kinodynamic A* over the constant accelerations of a double integrator, for the least of effort
/// plus time. It ends at the goal or `horizon_m` from the start. If it can reach neither, it ends
/// as near to the goal as it came.
///
/// Returns positions a span apart, from the start's. There is only that one if no move is free.
std::vector<Vector3d> search_path(const Problem& problem, double horizon_m);

}  // namespace eyas::quadrotor
