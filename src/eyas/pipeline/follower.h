#pragma once

#include "eyas/pipeline/ranks.h"
#include "eyas/robots/robot.h"

namespace eyas {

/// The whole life of a rank that does not lead. What it throws names the rank.
void carry_out_orders(Ranks& ranks, const Registry& robots);

}  // namespace eyas
