#pragma once

#include "eyas/robots/duckiebot/photographs/album.h"
#include "eyas/robots/robot.h"

namespace eyas::duckiebot {

/// A sheet of frames as training draws them.
void draw_training_frames(const DriveOptions& options, Page& page);

/// The first episode of each cell, from above.
void draw_laps(const Evidence& evidence, Page& page);

void draw_pose_errors(const std::vector<Estimate>& estimates, Page& page);

/// Frames with the lane that `policy` sees in them, and its estimates against the labels.
void draw_album(const Album& album, const Policy& policy, const std::string& caption, Page& page);

}  // namespace eyas::duckiebot
