#pragma once

#include "eyas/core/colour_image.h"
#include "eyas/sim/look.h"

namespace eyas {

/// What a lens and a sensor make of the light that reaches them: glare, vignetting, blur, exposure,
/// white balance and noise. `light` has a row for each pixel, and `width` of them to a line.
ColourImage develop(Eigen::ArrayX3f light, int width, const Look& look, Random& random);

/// The same for a real photograph, to vary it.
ColourImage develop(const ColourImage& image, const Look& look, Random& random);

}  // namespace eyas
