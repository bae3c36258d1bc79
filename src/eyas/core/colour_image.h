#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace eyas {

/// Red, green and blue bytes for each pixel, row by row.
struct ColourImage {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> rgb;

  static ColourImage black(int width, int height) {
    return {width, height, std::vector<uint8_t>(size_t(3) * width * height)};
  }

  uint8_t* at(int x, int y) { return &rgb[3 * (size_t(y) * width + x)]; }
  const uint8_t* at(int x, int y) const { return &rgb[3 * (size_t(y) * width + x)]; }
};

/// The rows of `image` below the share `top` of its height, at another size. Each new pixel is the
/// mean of the area that it covers. The image must not be empty.
ColourImage resize(const ColourImage& image, int width, int height, double top = 0);

}  // namespace eyas
