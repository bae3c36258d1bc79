#pragma once

#include "eyas/robots/duckiebot/onboard/view.h"
#include "eyas/robots/duckiebot/town/scenery.h"

namespace eyas::duckiebot {

/// A camera that differs from `typical` as real Duckiebots' do from their median, times `spread`.
Rig draw_rig(const Rig& typical, double spread, Random& random);

/// A simulated robot's camera.
class Eye {
 public:
  /// Renders whole frames.
  Eye(const Rig& rig, int width, int height);

  /// Renders only the picture that would be cut from the frames of `rig`.
  Eye(const Rig& rig, const Framing& framing);

  ColourImage see(const Scenery& scenery, const Pose& robot, Random& random) const;

 private:
  Vector3d position_body_m_;
  Rays rays_;  ///< In the body's frame.
};

/// A plan of a town's roads, with north up.
ColourImage see_from_above(const std::shared_ptr<const Town>& town, int width, int height);

}  // namespace eyas::duckiebot
