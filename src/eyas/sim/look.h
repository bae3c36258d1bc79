#pragma once

#include <array>
#include <string>
#include <vector>

#include <Eigen/Core>

#include "eyas/core/random.h"

namespace eyas {

/// Red, green and blue in [0, 1], as a screen shows them.
using Colour = Eigen::Array3f;

/// A grey of a brightness in the range, with each channel off by up to the share `tint`.
Colour draw_colour(Range brightness, double tint, Random& random);

/// Where looks come from.
enum class Style {
  varied,    ///< Drawn afresh from wide ranges.
  plain,     ///< Always the same: even light, and a perfect sensor.
  held_out,  ///< Always the same, and outside those ranges. It stands in for reality.
};

const std::vector<std::string>& style_names();
Style style_named(const std::string& name);

/// All that a colour image depends on beside the scene and the camera's geometry.
struct Look {
  /// What is seen beyond the floor: patches of three colours.
  struct Backdrop {
    std::array<Colour, 3> colours{Colour::Constant(0.5F), Colour::Constant(0.5F),
                                  Colour::Constant(0.5F)};
    Eigen::Array2f patches_per_rad{1, 1};  ///< Across, and up.
  } backdrop;

  /// How light falls on the floor.
  struct Light {
    float mottle = 0;  ///< Of the surface, as a share of its brightness.
    float mottles_per_m = 1;
    float shadow = 0;  ///< The share of light that a shadow takes.
    Eigen::Array2f shadows_per_m{1, 1};
    float shadow_sharpness = 1;
    float sheen = 0;  ///< What the floor reflects at a grazing angle.
  } light;

  /// A bright haze around a place in the image, which runs from -1 to 1 each way.
  struct Glare {
    Eigen::Array2f centre{0, 0};
    Eigen::Array2f radius{1, 1};
    Colour colour = Colour::Zero();
  };
  std::vector<Glare> glares;

  /// A part of the robot that shows at the bottom of the image.
  struct Bumper {
    float height = 0;  ///< As a share of the image's.
    Colour colour = Colour::Zero();
  } bumper;

  struct Sensor {
    Colour vignette = Colour::Zero();  ///< The share of each channel lost at the sides.
    Eigen::Array2f blur{0, 0};         ///< What each neighbour gives, across and down, up to 1/3.
    Colour gain = Colour::Ones();      ///< Exposure and white balance.
    float saturation = 1;
    float lift = 0;  ///< Brightens the mid-tones, or below 0 darkens them.
    float noise = 0;
  } sensor;

  Eigen::Array2f texture_offset{0, 0};

  static Look draw(Style style, Random& random);
};

}  // namespace eyas
