#include "eyas/sim/film.h"

#include <bit>
#include <cstring>

namespace eyas {
namespace {

using Eigen::ArrayX3f;
using Eigen::ArrayXf;

constexpr int64_t grain_count = 1 << 14;

/// Standard normal numbers, of which each line of an image takes a run from a random place.
const ArrayXf& grain() {
  static const ArrayXf values = [] {
    Random random(0, Purpose::training);
    ArrayXf drawn(2 * grain_count);
    for (float& value : drawn) value = float(random.normal());
    return drawn;
  }();
  return values;
}

/// Where each pixel is, from -1 to 1 each way.
Eigen::ArrayX2f pixel_places(int width, int height) {
  Eigen::ArrayX2f places(width * height, 2);
  const ArrayXf line = ArrayXf::LinSpaced(width, -1, 1);
  for (int y = 0; y < height; ++y) {
    places.col(0).segment(y * width, width) = line;
    places.col(1).segment(y * width, width) = float(2 * y) / float(height - 1) - 1;
  }
  return places;
}

void pass_through_lens(ArrayX3f& light, int width, const Look& look) {
  const int height = int(light.rows() / width);
  const Eigen::ArrayX2f places = pixel_places(width, height);
  const auto x = places.col(0);
  const auto y = places.col(1);
  ArrayXf mask;
  if (look.bumper.height > 0) {
    mask = (float(height) / 2 * (y - 1 + 2 * look.bumper.height + 0.3F * (x.square() - 1)))
               .max(0.F)
               .min(1.F);
    for (int i = 0; i < 3; ++i) light.col(i) += mask * (look.bumper.colour[i] - light.col(i));
  }
  for (const Look::Glare& glare : look.glares) {
    const Eigen::Array2f sharpness = glare.radius.inverse();
    mask = (1 + ((x - glare.centre.x()) * sharpness.x()).square() +
            ((y - glare.centre.y()) * sharpness.y()).square())
               .square()
               .inverse();
    for (int i = 0; i < 3; ++i) light.col(i) += mask * glare.colour[i];
  }
  mask = 0.8F * x.square() + 0.1F * (y + 0.5F).square();
  for (int i = 0; i < 3; ++i) {
    light.col(i) *= look.sensor.gain[i] * (1 - look.sensor.vignette[i] * mask);
  }
}

/// Mixes each pixel with those `step` before and after it, but not across the ends of a `run`.
void blur(ArrayX3f& light, int64_t step, int64_t run, float share) {
  if (share == 0) return;
  ArrayXf flow(run - step);
  for (float* first = light.data(); first < light.data() + light.size(); first += run) {
    auto before = ArrayXf::Map(first, flow.size());
    auto after = ArrayXf::Map(first + step, flow.size());
    flow = share * (after - before);
    before += flow;
    after -= flow;
  }
}

}  // namespace

ColourImage develop(ArrayX3f light, int width, const Look& look, Random& random) {
  const Look::Sensor& sensor = look.sensor;
  const int64_t count = light.rows();
  pass_through_lens(light, width, look);
  blur(light, 1, width, sensor.blur.x());
  blur(light, width, count, sensor.blur.y());

  const ArrayXf grey = (1 - sensor.saturation) / 3 * (light.col(0) + light.col(1) + light.col(2));
  ColourImage image = ColourImage::black(width, int(count / width));
  Eigen::ArrayX3i levels(count, 3);
  for (int channel = 0; channel < 3; ++channel) {
    auto value = light.col(channel);
    value = (sensor.saturation * value + grey).min(1.F);
    value += sensor.lift * value * (1 - value);
    for (int64_t first = 0; sensor.noise > 0 && first < count; first += width) {
      value.segment(first, width) +=
          sensor.noise * grain().segment(int64_t(random.below(grain_count)), width);
    }
    levels.col(channel) = (255 * value + 0.5F).max(0.F).min(255.F).cast<int>();
  }
  // A word holds a pixel, so that one store writes it. The next overwrites its fourth byte.
  const Eigen::ArrayXi words =
      levels.col(0) + levels.col(1).shiftLeft<8>() + levels.col(2).shiftLeft<16>();
  static_assert(std::endian::native == std::endian::little);
  const int* const in = words.data();
  uint8_t* const out = image.rgb.data();
  for (int64_t i = 0; i + 1 < count; ++i) std::memcpy(out + 3 * i, in + i, 4);
  std::memcpy(out + 3 * (count - 1), in + count - 1, 3);
  return image;
}

ColourImage develop(const ColourImage& image, const Look& look, Random& random) {
  ArrayX3f light(image.width * image.height, 3);
  for (int64_t i = 0; i < light.size(); ++i) light(i / 3, i % 3) = float(image.rgb[i]) / 255;
  return develop(std::move(light), image.width, look, random);
}

}  // namespace eyas
