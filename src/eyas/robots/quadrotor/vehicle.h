#pragma once

#include <deque>

#include "eyas/robots/quadrotor/plant.h"
#include "eyas/robots/quadrotor/visibility.h"

namespace eyas::quadrotor {

/// All of a flight that is not onboard code: the plant, its position controller, its drifting
/// odometry and late images, and the judge. It flies whatever it is told, a tick at a time.
class Vehicle {
 public:
  Vehicle(FlightPlan plan, Random random);
  Vehicle(const Vehicle&) = delete;
  Vehicle& operator=(const Vehicle&) = delete;

  const FlightPlan& plan() const { return plan_; }
  const State& state() const { return state_; }
  const Odometry& odometry() const { return recent_.back().odometry; }
  double time_s() const { return double(ticks_) * tick_s_; }
  double tick_s() const { return tick_s_; }
  const Outcome& outcome() const { return outcome_; }

  /// Each flies one tick, and returns what `Plant::advance` does.
  Eigen::Vector4d fly(const Setpoint& setpoint);
  Eigen::Vector4d fly(const So3Command& command);

  /// Takes the image that arrives now, which is `frame` from then on. Not once the flight is over.
  void look();
  const DepthFrame& frame() const { return frame_; }

  /// Once in each image's time, for the figures of what the camera had in view.
  void note_view();

 private:
  struct Moment {
    Odometry odometry;
    Vector3d true_position_world;
  };
  Moment moment() const;
  void take_verdict();

  FlightPlan plan_;
  Random random_;
  double tick_s_;
  std::unique_ptr<Plant> plant_;
  State state_;
  Controller controller_;
  Site judged_site_;
  Judge judge_;
  Visibility visibility_;
  Outcome outcome_;

  int64_t ticks_ = 0;
  double flown_m_ = 0;
  std::deque<Moment> recent_;  ///< From the moment at which the image that arrives now was taken.
  DepthFrame frame_;
};

}  // namespace eyas::quadrotor
