#pragma once

#include <cstdint>
#include <string_view>

#include "eyas/core/colour_image.h"

// The Duckiebot's node is built from this too, so it is C++17 and needs only `core` and TurboJPEG.

namespace eyas {

/// Throws InputError unless each side is from 1 to 8192 pixels.
void check_image_size(int64_t width, int64_t height);

/// An image to decode into, of a size that is checked.
ColourImage allocate_image(int64_t width, int64_t height);

/// Throws InputError.
ColourImage decode_jpeg(std::string_view bytes);

}  // namespace eyas
