#pragma once

#include "eyas/robots/quadrotor/controller.h"
#include "eyas/robots/robot.h"

namespace eyas::quadrotor {

/// Tunes the gains, and draws the step to (3, 3, 3) before and after.
Tuning tune_and_draw(const Airframe& airframe, const Gains& given, Page& page);

}  // namespace eyas::quadrotor
