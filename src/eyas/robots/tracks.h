#pragma once

#include "eyas/robots/robot.h"

namespace eyas {

/// Draws each pilot's first episodes from above. It needs the columns `x` and `y` in their traces,
/// and otherwise draws nothing.
void draw_tracks(const Evidence& evidence, Page& page);

}  // namespace eyas
