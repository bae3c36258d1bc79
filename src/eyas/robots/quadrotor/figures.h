#pragma once

#include "eyas/robots/robot.h"

namespace eyas::quadrotor {

/// Adds the quadrotor's part of a report: success against speed, flights, a replay and failures.
void draw_flights(const Evidence& evidence, Page& page);

}  // namespace eyas::quadrotor
