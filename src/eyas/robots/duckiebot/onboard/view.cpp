#include "eyas/robots/duckiebot/onboard/view.h"

#include <algorithm>
#include <array>

namespace eyas::duckiebot {
namespace {

using Histogram = std::array<int, 256>;

/// The least level that `count` of the values do not exceed.
int level_at(const Histogram& histogram, int count) {
  int level = 0;
  while ((count -= histogram[level]) > 0) ++level;
  return level;
}

void sample_bilinear(const ColourImage& image, const Eigen::Vector2f& spot, uint8_t* rgb) {
  const float x = std::clamp(spot.x() * float(image.width) - 0.5F, 0.F, float(image.width) - 1.01F);
  const float y =
      std::clamp(spot.y() * float(image.height) - 0.5F, 0.F, float(image.height) - 1.01F);
  const uint8_t* above = image.at(int(x), int(y));
  const uint8_t* below = image.at(int(x), int(y) + 1);
  const auto mix = [](float first, float second, float at) {
    return first + (second - first) * (at - float(int(at)));
  };
  for (int i = 0; i < 3; ++i) {
    rgb[i] = uint8_t(mix(mix(above[i], above[i + 3], x), mix(below[i], below[i + 3], x), y));
  }
}

}  // namespace

void ViewOptions::describe(Options& options) {
  options.add("width", width, "Pixels across the network's picture", {16, 640});
  options.add("height", height, "Pixels down it", {16, 480});
  options.add("top", top, "The share of a frame that is left off above it", {0, 0.7});
  options.add("focal_px", focal_px, "Of the reference camera, at 640 x 480", {200, 1000});
  options.add_vector("centre_px", centre_px, "Its principal point", {160, 480});
  options.add_vector("distortion", distortion, "Its k1 and k2", {-0.5, 0.5});
  options.add("ahead_m", ahead_m, "How far ahead of the axle it is", {-0.2, 0.2});
  options.add("height_m", height_m, "How far above the road", {0.03, 0.4});
  options.add("pitch_deg", pitch_deg, "How far it looks down", {0, 60});
}

Rig ViewOptions::reference() const {
  const Matrix3d tilt = rotation_from_rpy(0, radians(pitch_deg), 0);
  return {
      {640, 480, focal_px, focal_px, centre_px.x(), centre_px.y(), {distortion[0], distortion[1]}},
      make_pose(tilt * body_from_forward_optical(), {ahead_m, 0, height_m})};
}

Framing::Framing(const ViewOptions& options, const std::optional<Rig>& calibration)
    : options_(options),
      reference_(options.reference()),
      rig_(calibration.value_or(reference_)),
      calibrated_(calibration.has_value()) {}

Vector2d Framing::spot_of(const Vector2d& pixel) const {
  constexpr double far_m = 5;
  Vector2d spot((pixel.x() + 0.5) / options_.width,
                options_.top + (1 - options_.top) * (pixel.y() + 0.5) / options_.height);
  if (!calibrated_) return spot;
  // What the camera does not see is filled in from the edge of its frame.
  return rig_.spot_of(reference_.point_at(spot, far_m)).value_or(spot).cwiseMax(0).cwiseMin(1);
}

View::View(const ViewOptions& options, const std::optional<Rig>& calibration)
    : Framing(options, calibration) {
  for (int i = 0; calibrated() && i < options.width * options.height; ++i) {
    spots_.emplace_back(spot_of({i % options.width, i / options.width}).cast<float>());
  }
}

ColourImage View::cut(const ColourImage& frame) const {
  const int width = options().width;
  const int height = options().height;
  if (!calibrated()) return resize(frame, width, height, options().top);
  // Sampling between pixels of half the picture's size averages about the area of one of its own.
  const ColourImage small = resize(frame, 2 * width, int(2 * height / (1 - options().top)));
  ColourImage picture = ColourImage::black(width, height);
  for (size_t i = 0; i < spots_.size(); ++i) sample_bilinear(small, spots_[i], &picture.rgb[3 * i]);
  return picture;
}

bool normalise(const ColourImage& picture, Array& input) {
  constexpr int road_level = 24;
  constexpr int mark_level = 224;
  constexpr int least_contrast = 24;
  constexpr int blank_contrast = 3;
  const int pixels = picture.width * picture.height;
  const uint8_t* rgb = picture.rgb.data();

  std::array<Histogram, 3> histograms{};
  for (int i = 0; i < pixels; ++i) {
    for (int channel = 0; channel < 3; ++channel) ++histograms[channel][rgb[3 * i + channel]];
  }
  std::array<int, 3> road{};
  int contrast = 0;
  for (int channel = 0; channel < 3; ++channel) {
    road[channel] = level_at(histograms[channel], pixels / 2);
    contrast =
        std::max(contrast, level_at(histograms[channel], pixels - pixels / 200) - road[channel]);
  }

  const int gain = 256 * (mark_level - road_level) / std::max(contrast, least_contrast);
  for (int channel = 0; channel < 3; ++channel) {
    std::array<uint8_t, 256> curve{};
    for (int level = 0; level < 256; ++level) {
      curve[level] = uint8_t(std::clamp(road_level + (level - road[channel]) * gain / 256, 0, 255));
    }
    uint8_t* plane = input.data<uint8_t>() + channel * pixels;
    for (int i = 0; i < pixels; ++i) plane[i] = curve[rgb[3 * i + channel]];
  }
  return contrast > blank_contrast;
}

}  // namespace eyas::duckiebot
