#pragma once

#include "eyas/robots/quadrotor/vehicle.h"

namespace eyas::quadrotor {

class FlightRecorder;

/// A simulated quadrotor that runs the onboard code. A step lasts until the next image for which
/// the navigator wants an action.
class Flight final : public Episode {
 public:
  Flight(FlightPlan plan, const EpisodeSetup& setup, Random random);
  ~Flight() override;
  Flight(const Flight&) = delete;
  Flight& operator=(const Flight&) = delete;

  const Arrays& observation() const override { return navigator_.observation(); }
  void step(std::span<const float> action) override;
  const Outcome& outcome() const override { return vehicle_.outcome(); }
  const Trace& trace() const override { return trace_; }
  Standing standing() const override;
  double reward() const override;

  // For experts and figures.
  const Vehicle& vehicle() const { return vehicle_; }
  const FlightPlan& plan() const { return vehicle_.plan(); }
  const State& state() const { return vehicle_.state(); }
  double time_s() const { return vehicle_.time_s(); }
  const Navigator& navigator() const { return navigator_; }
  const DepthFrame& frame() const { return vehicle_.frame(); }

  /// The navigator's course frame, at the true position.
  Isometry3d world_from_course() const;

 private:
  double progress() const;
  bool wants_action();
  void fly_to_next_decision();
  void tick();

  void record();
  void record_command(const Eigen::Vector4d& rotors_rpm);

  EpisodeSetup setup_;
  Vehicle vehicle_;
  Navigator navigator_;
  double progress_before_ = 0;

  Trace trace_;
  int ticks_in_row_ = 0;
  std::unique_ptr<FlightRecorder> recorder_;
};

}  // namespace eyas::quadrotor
