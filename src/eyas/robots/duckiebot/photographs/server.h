#pragma once

#include "eyas/robots/vision.h"

namespace eyas::duckiebot {

/// Serves the labelling page on loopback until the process ends. Throws InputError.
void serve_labelling_page(const Policy& policy, const LabellingRequest& request);

}  // namespace eyas::duckiebot
