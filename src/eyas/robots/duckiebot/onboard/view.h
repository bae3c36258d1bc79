#pragma once

#include <optional>
#include <vector>

#include "eyas/core/array.h"
#include "eyas/core/colour_image.h"
#include "eyas/core/options.h"
#include "eyas/robots/duckiebot/onboard/rig.h"

namespace eyas::duckiebot {

/// The network's picture: the lower part of what a reference camera sees. By default that is the
/// median of 125 Duckiebots' cameras.
struct ViewOptions {
  int width = 64;
  int height = 32;
  double top = 1.0 / 3;
  double focal_px = 338;
  Vector2d centre_px{317, 233};
  Vector2d distortion{-0.289, 0.064};
  double ahead_m = 0.067;
  double height_m = 0.108;
  double pitch_deg = 19.7;

  void describe(Options& options);

  Rig reference() const;
  ArraySpec spec() const { return {Dtype::uint8, {3, height, width}}; }
};

/// Which part of a camera's frames the network's picture shows.
class Framing {
 public:
  /// With a `calibration`, the ground is redrawn as the reference camera would see it. Without
  /// one, frames are taken to be the reference camera's.
  Framing(const ViewOptions& options, const std::optional<Rig>& calibration);

  const ViewOptions& options() const { return options_; }
  bool calibrated() const { return calibrated_; }

  /// The camera that frames are taken to come from.
  const Rig& rig() const { return rig_; }

  /// The spot in a frame that a pixel of the picture shows.
  Vector2d spot_of(const Vector2d& pixel) const;

 private:
  ViewOptions options_;
  Rig reference_;
  Rig rig_;
  bool calibrated_;
};

/// Cuts the network's picture out of a camera's frames. Constant, so that threads can share it.
class View : public Framing {
 public:
  View(const ViewOptions& options, const std::optional<Rig>& calibration);

  /// `frame` may have any size but none.
  ColourImage cut(const ColourImage& frame) const;

 private:
  std::vector<Eigen::Vector2f> spots_;  ///< Of each pixel, if it is calibrated.
};

/// Writes the network's input, in planes. The picture's median colour, which is the road's, becomes
/// a dark grey and its brightest marks nearly white, whatever the exposure. Returns false if the
/// picture is blank.
bool normalise(const ColourImage& picture, Array& input);

}  // namespace eyas::duckiebot
