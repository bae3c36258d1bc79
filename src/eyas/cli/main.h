#pragma once

#include "eyas/robots/robot.h"

namespace eyas {

/// The whole command line, for these robots. Returns 0, 1 for a failure, or 2 for bad input.
int main(int argc, char** argv, const Registry& robots);

}  // namespace eyas
