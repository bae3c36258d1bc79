#pragma once

#include "eyas/robots/robot.h"

namespace eyas::blimp {

std::unique_ptr<Robot> make_robot();

}  // namespace eyas::blimp
