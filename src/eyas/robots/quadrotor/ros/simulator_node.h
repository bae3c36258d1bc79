#pragma once

#include "eyas/robots/quadrotor/task.h"
#include "eyas/robots/robot.h"

namespace eyas::quadrotor {

/// Offers the task's episodes on the service's bus, one after another, to whoever will fly them.
/// It owns the clock. Each episode holds the robot still until a command comes. Returns the score
/// of those that were finished when the bus stopped, or of all.
Score serve_on_bus(const FlightTask& task, const Service& service);

}  // namespace eyas::quadrotor
