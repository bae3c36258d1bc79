#pragma once

#include <string>

#include "eyas/robots/duckiebot/onboard/drivetrain.h"

namespace eyas::duckiebot {

/// From a lane pose to the motors' duties.
///
/// `pursuit` steers from where the robot will be when the command takes effect, toward a point on
/// the lane ahead of there, and leads the motors' lag. `stock` is the proportional law of
/// Duckietown's own lane controller, for comparison.
struct Controller {
  std::string kind = "pursuit";
  double lookahead_m = 0.12;
  double lookahead_s = 0.2;
  double lead = 1.5;

  void describe(Options& options);

  /// `forecast` is from `Drivetrain::forecast`. `speed_mps` is the true speed that is wanted.
  Wheels steer(const LanePose& lane, const Drivetrain& forecast, const Motors& motors,
               double speed_mps) const;
};

}  // namespace eyas::duckiebot
