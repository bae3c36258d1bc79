#pragma once

#include "eyas/bus/node.h"

// Each is a `MakeNode`. The quadrotor's is with its onboard code, since replays run it too.

namespace eyas::duckiebot {

/// Compressed images in; the lane pose, and if it is to drive the car's command, out.
std::unique_ptr<BusNode> make_node(const Policy& policy, const Settings& settings, Bus& bus,
                                   NodeClock clock);

}  // namespace eyas::duckiebot

namespace eyas::blimp {

/// A pose or odometry and a goal in; a command for each input of the identified log out.
std::unique_ptr<BusNode> make_node(const Policy& policy, const Settings& settings, Bus& bus,
                                   NodeClock clock);

}  // namespace eyas::blimp
