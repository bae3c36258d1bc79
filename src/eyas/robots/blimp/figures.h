#pragma once

#include "eyas/robots/robot.h"

namespace eyas::blimp {

/// The first few voyages of the policy beside the baseline's, and the commands of one.
void draw_voyages(const Evidence& evidence, bool steers_position, Page& page);

}  // namespace eyas::blimp
