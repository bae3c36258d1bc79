#pragma once

#include "eyas/robots/robot.h"

namespace eyas::quadrotor {

/// A quadrotor that flies through clutter by its depth camera.
std::unique_ptr<Robot> make_robot();

}  // namespace eyas::quadrotor
