#include "eyas/core/colour_image.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Core>

#include "eyas/core/error.h"

namespace eyas {
namespace {

/// What the weights of a new pixel add up to along each axis. Times a byte, it fits 16 bits.
constexpr int whole = 256;

/// Along one axis, the old pixels that each new one covers: `taps` of them from its `first`.
struct Coverage {
  int taps;
  std::vector<int> first;
  std::vector<uint16_t> weights;

  Coverage(double start, int old_size, int new_size) {
    const double span = (old_size - start) / new_size;
    taps = std::min(old_size, int(std::ceil(span)) + 1);
    for (int i = 0; i < new_size; ++i) {
      const double low = start + i * span;
      const auto weight_before = [&](int edge) {
        return int(whole * std::clamp((edge - low) / span, 0.0, 1.0));
      };
      const int from = first.emplace_back(std::min(int(low), old_size - taps));
      for (int tap = 0, before = 0; tap < taps; ++tap) {
        const int after = tap + 1 < taps ? weight_before(from + tap + 1) : whole;
        weights.push_back(after - before);
        before = after;
      }
    }
  }
};

}  // namespace

ColourImage resize(const ColourImage& image, int width, int height, double top) {
  EYAS_ASSERT(!image.rgb.empty() && image.rgb.size() == size_t(3) * image.width * image.height);
  const Coverage down(top * image.height, image.height, height);
  const Coverage across(0, image.width, width);
  const int values = 3 * image.width;
  std::vector<uint16_t> sums(values);
  std::vector<float> row(values + 1);  // A pixel is read as four values.
  ColourImage resized = ColourImage::black(width, height);
  for (int y = 0; y < height; ++y) {
    std::fill(sums.begin(), sums.end(), 0);
    for (int tap = 0; tap < down.taps; ++tap) {
      const uint16_t weight = down.weights[y * down.taps + tap];
      if (weight == 0) continue;
      std::transform(sums.begin(), sums.end(), image.at(0, down.first[y] + tap), sums.begin(),
                     [weight](uint16_t sum, uint8_t value) { return sum + weight * value; });
    }
    std::copy(sums.begin(), sums.end(), row.begin());
    for (int x = 0; x < width; ++x) {
      Eigen::Array4f sum = Eigen::Array4f::Constant(0.5F * whole * whole);
      for (int tap = 0; tap < across.taps; ++tap) {
        sum += float(across.weights[x * across.taps + tap]) *
               Eigen::Array4f::Map(&row[3 * (across.first[x] + tap)]);
      }
      for (int channel = 0; channel < 3; ++channel) {
        resized.at(x, y)[channel] = uint8_t(sum[channel] / (whole * whole));
      }
    }
  }
  return resized;
}

}  // namespace eyas
