#pragma once

#include <array>
#include <vector>

#include "eyas/core/colour_image.h"
#include "eyas/robots/duckiebot/onboard/lane.h"
#include "eyas/robots/duckiebot/onboard/rig.h"

namespace eyas::duckiebot {

struct Stroke {
  std::array<uint8_t, 3> colour;
  std::vector<Vector2d> spots;
};

/// Where the camera would see the middle of the yellow tape, of the lane and of the white tape.
std::vector<Stroke> lane_strokes(const LanePose& lane, const Rig& rig);

ColourImage with_overlay(ColourImage frame, const LanePose& lane, const Rig& rig);

/// The lane after its overlay is dragged from one spot to another. Held near the robot, it slides
/// sideways. Held further off, it swings about its near end.
LanePose dragged(LanePose lane, const Rig& rig, const Vector2d& from, const Vector2d& to);

}  // namespace eyas::duckiebot
