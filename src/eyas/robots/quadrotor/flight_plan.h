#pragma once

#include <functional>

#include "eyas/robots/quadrotor/controller.h"
#include "eyas/robots/quadrotor/judge.h"
#include "eyas/robots/quadrotor/onboard/navigator.h"
#include "eyas/robots/quadrotor/reward.h"
#include "eyas/sim/depth_camera.h"

namespace eyas::quadrotor {

class Plant;

/// Everything about one flight that is settled before it starts.
struct FlightPlan {
  Site site;
  Judge::Rules rules;
  std::shared_ptr<const Dynamics> dynamics;
  std::function<Vector3d(const State&)> residual_world;  ///< A learnt acceleration, or empty.
  State start;
  Airframe believed_airframe;
  Gains gains;
  DepthCamera camera;
  Vector3d drift_per_m = Vector3d::Zero();  ///< Odometry's error for each metre flown.
  OnboardOptions onboard;
  Landmarks landmarks;
  Reward reward;
  double least_control_rate_hz = 240;

  /// Empty unless the flight is in another simulator, of which `site.scene` is then only a map.
  std::function<std::unique_ptr<Plant>(const FlightPlan&)> remote_plant;

  int ticks_per_frame() const { return int(std::ceil(least_control_rate_hz / camera.rate_hz)); }
  double tick_s() const { return 1 / (camera.rate_hz * ticks_per_frame()); }
};

}  // namespace eyas::quadrotor
