#pragma once

#include "eyas/core/say.h"
#include "eyas/robots/quadrotor/flight_plan.h"

namespace eyas::quadrotor {

/// Answers AirSim's RPC for one multirotor at the plan's site, until Ctrl-C.
void serve_airsim(FlightPlan plan, const Settings& settings, const Say& say);

}  // namespace eyas::quadrotor
