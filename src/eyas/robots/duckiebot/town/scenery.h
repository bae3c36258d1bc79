#pragma once

#include <memory>

#include "eyas/robots/duckiebot/town/town.h"
#include "eyas/sim/colour_camera.h"

namespace eyas::duckiebot {

/// A town as a camera finds it on one day: its tape, its map's objects, clutter, room and light.
struct Scenery {
  ColourScene scene;
  Look look;

  /// With clutter all over the town.
  static Scenery draw(const std::shared_ptr<const Town>& town, Style style, Random& random);

  /// With clutter only where a robot at `pose` can make it out.
  static Scenery draw_around(const std::shared_ptr<const Town>& town, const Pose& pose, Style style,
                             Random& random);
};

}  // namespace eyas::duckiebot
