#pragma once

#include "eyas/robots/robot.h"

namespace eyas::duckiebot {

std::unique_ptr<Robot> make_robot();

}  // namespace eyas::duckiebot
