#pragma once

#include "eyas/bus/messages.h"
#include "eyas/core/camera.h"

namespace eyas {

/// The camera whose pixels are blocks of those of `fine`, from the corner (`left`, `top`).
Camera coarsen(Camera fine, int across, int down, double left = 0, double top = 0);

/// The lens of the images that go with `info`, after its binning and its region of interest.
/// Throws InputError if it is not calibrated, or not for a pinhole.
Camera camera_of(const msg::CameraInfo& info);

msg::CameraInfo info_of(const Camera& camera, const msg::Header& header);

}  // namespace eyas
