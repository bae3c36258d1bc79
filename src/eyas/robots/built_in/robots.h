#pragma once

#include "eyas/robots/robot.h"

namespace eyas {

/// The robots that come with Eyas, for the program and for Python.
Registry built_in_robots();

}  // namespace eyas
