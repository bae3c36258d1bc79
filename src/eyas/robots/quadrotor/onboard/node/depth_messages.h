#pragma once

#include "eyas/bus/messages.h"
#include "eyas/robots/quadrotor/onboard/sensors.h"

namespace eyas::quadrotor {

/// Fills the stamp, the image and the camera of `frame` from an image of 16-bit millimetres or of
/// float metres. Pixels far finer than a policy's view are merged, each block into its nearest
/// reading, which is all that the view would keep of them. Throws InputError.
void read_depth(const msg::Image& image, const Camera& camera, DepthFrame& frame);

}  // namespace eyas::quadrotor
