#pragma once

#include "eyas/robots/duckiebot/onboard/lane_follower.h"
#include "eyas/runtime/policy.h"

namespace eyas::duckiebot {

/// Throws InputError unless a policy with these options gives a lane pose.
void require_pose(const FollowerOptions& options);

/// The network's input for a picture that a `View` cut.
Array input_of(const ColourImage& picture);

/// What such a policy makes of one picture.
LanePose estimate(const Policy& policy, const ColourImage& picture);

}  // namespace eyas::duckiebot
