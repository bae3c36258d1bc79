#pragma once

#include <optional>

#include "eyas/robots/quadrotor/experts/local_map.h"
#include "eyas/robots/quadrotor/experts/objective.h"
#include "eyas/robots/quadrotor/flight.h"

namespace eyas::quadrotor {

struct KinodynamicOptions {
  std::string map = "depth";
  double voxel_m = 0.15;
  double range_m = 7;
  double acceleration_mps2 = 6;
  FlightWeights weights;

  void describe(Options& options);
};

/// Fast-Planner's method (Zhou et al., RA-L 2019), for one flight: a local map, kinodynamic A*,
/// B-spline optimisation and time adjustment. With `perception` it optimises yaw too.
class Kinodynamic {
 public:
  /// `flight` must outlive the planner.
  Kinodynamic(const Flight& flight, KinodynamicOptions options,
              const std::optional<PerceptionOptions>& perception);

  /// Fuses the flight's latest image, unless it plans on the true map.
  void observe();

  /// Plans from where the flight is now, whoever has flown it there.
  Action plan();

 private:
  /// The last plan, in the world's frame and real seconds.
  struct Memory {
    double time_s;
    Path path;
  };

  Problem pose_problem(const ClearanceField& field) const;
  std::optional<Sight> sight() const;
  ControlPoints solve(const Problem& problem) const;
  Action encode(const Problem& problem, const ControlPoints& points) const;

  const Flight& flight_;
  KinodynamicOptions options_;
  std::optional<PerceptionOptions> perception_;
  std::optional<LocalMap> map_;
  std::optional<Memory> previous_;
};

}  // namespace eyas::quadrotor
