#pragma once

#include "eyas/robots/quadrotor/airsim/multirotor.h"
#include "eyas/robots/quadrotor/worlds/world.h"
#include "eyas/robots/robot.h"

namespace eyas::quadrotor {

struct AirsimOptions {
  std::string host = "127.0.0.1";
  int port = 41451;
  std::string vehicle;
  std::string camera = "front_center";
  double hover_throttle = airsim_hover_throttle;
  double control_rate_hz = 60;
  Vector3d map_centre_m{0, 0, 2};
  Vector3d map_size_m{60, 60, 6};
  double voxel_m = 0.25;
  double timeout_s = 120;

  void describe(Options& options);
};

/// A user's running AirSim, paused between steps. Our world's x is its north, and our z is up.
class Airsim {
 public:
  /// Throws InputError if it cannot be reached, or is on another machine and not trusted.
  Airsim(const AirsimOptions& options, const Host& host);

  /// The world of its voxel grid. AirSim hands that over as a file, so it must be on this machine.
  std::shared_ptr<const World> map(const fs::path& tasks, double robot_radius_m) const;

  /// Has `plan` flown in AirSim. There is one vehicle, so each flight waits for the last to end.
  void take_over(FlightPlan& plan) const;

  struct Connection;

 private:
  std::shared_ptr<Connection> connection_;
};

}  // namespace eyas::quadrotor
