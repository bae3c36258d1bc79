#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "eyas/core/colour_image.h"
#include "eyas/io/files.h"

namespace eyas {

/// Decodes the bytes of a JPEG or a PNG of at most 8192 pixels a side. Throws InputError.
ColourImage decode_colour_image(std::string_view bytes);

/// The same from a file, which the error names.
ColourImage read_colour_image(const fs::path& path);

std::string encode_jpeg(const ColourImage& image);

/// The JPEG and PNG files in `folder`, but for hidden ones, by name. Runs of digits are in order of
/// their value, so that numbered frames are in order of time.
std::vector<fs::path> colour_images_in(const fs::path& folder);

}  // namespace eyas
