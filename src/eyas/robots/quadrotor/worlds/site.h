#pragma once

#include <memory>

#include "eyas/sim/scene.h"

namespace eyas::quadrotor {

struct Route {
  Vector3d start_world = Vector3d::Zero();
  Vector3d goal_world = Vector3d::Zero();

  double distance_m() const { return (goal_world - start_world).norm(); }
};

/// Where one flight takes place.
struct Site {
  std::shared_ptr<const Scene> scene;
  AlignedBox3d bounds;  ///< That the robot's centre must stay in.
  Route route;
};

}  // namespace eyas::quadrotor
