#pragma once

#include "eyas/io/child.h"
#include "eyas/io/folders.h"
#include "eyas/robots/quadrotor/ros/planned_spline.h"
#include "eyas/robots/quadrotor/ros/planner.h"
#include "eyas/robots/quadrotor/ros/sensor_topics.h"
#include "eyas/robots/quadrotor/vehicle.h"

namespace eyas::quadrotor {

/// A ROS master on loopback, whose clock Eyas owns, and the planner that runs against it.
class PlannerSession {
 public:
  /// Throws InputError if ROS 1 is missing.
  PlannerSession(PlannerOptions options, Say say);

  /// Brings the planner up to the vehicle's time, starting it if need be. Returns its trajectory
  /// by the seconds from then, until the next call, or nothing if it has none. A planner that dies
  /// or hangs is reported and restarted. Throws if it does so again and again.
  std::function<Motion(double)> ask(const Vehicle& vehicle);

  /// Ends the planner, for the next flight to start it afresh.
  void stop();

 private:
  /// One life of the planner. It has a bridge of its own, since ROS goes on counting a dead peer.
  struct Attempt {
    Attempt(const PlannerOptions& options, const Child::Setup& setup, const Say& say);

    std::shared_ptr<Bus> bus;
    Publisher<msg::Clock> clock;
    SensorTopics sensors;
    Publisher<msg::PoseStamped> goal;
    std::unique_ptr<PlannedSpline> spline;
    Child planner;  ///< Last, since advertising the clock is what puts it on simulated time.
  };

  void start(const Vehicle& vehicle);
  void await_connections();

  /// Moves the clock on in steps, while the robot goes from `last_` to where it is, and sends an
  /// image from there.
  void advance(const Vehicle& vehicle, double duration_s);
  void let_it_think();
  std::string last_words() const;

  PlannerOptions options_;
  Say say_;
  TemporaryFolder folder_;
  Child::Setup setup_;
  Child master_;
  std::unique_ptr<Attempt> attempt_;

  Nanoseconds now_ = to_nanoseconds(1);
  Odometry last_;  ///< In the vehicle's time and frame.

  int faults_in_flight_ = 0;
  int faults_in_a_row_ = 0;
};

}  // namespace eyas::quadrotor
