#pragma once

#include "eyas/robots/quadrotor/flight_plan.h"

namespace eyas::quadrotor {

/// An airframe with its attitude loop, and its camera: what a simulator supplies.
class Plant {
 public:
  virtual ~Plant() = default;

  virtual const State& state() const = 0;

  /// Flies one tick. Returns the rotor speeds that were commanded, in rpm, or 0 if it hides them.
  virtual Eigen::Vector4d advance(const So3Command& command) = 0;

  /// Fills all of `frame` but its stamp, as if it was taken where the body truly was.
  virtual void capture(const Isometry3d& world_from_body, Random& random, DepthFrame& frame) = 0;

  /// By the simulator's own geometry, if it has any but the site's.
  virtual bool has_collided() const { return false; }
};

/// Eyas' own. `plan` must outlive it.
class SimulatedPlant final : public Plant {
 public:
  explicit SimulatedPlant(const FlightPlan& plan)
      : plan_(plan), controller_(plan.believed_airframe, plan.gains), state_(plan.start) {}

  const State& state() const override { return state_; }
  Eigen::Vector4d advance(const So3Command& command) override;
  void capture(const Isometry3d& world_from_body, Random& random, DepthFrame& frame) override;

  void place(const State& state) { state_ = state; }

 private:
  const FlightPlan& plan_;
  Controller controller_;
  State state_;
  double tick_s_ = plan_.tick_s();
  int64_t ticks_ = 0;
  Vector3d residual_world_ = Vector3d::Zero();  ///< Costly, so it is held for a frame.
};

/// Perfect odometry.
inline Odometry odometry_of(const State& state, Nanoseconds stamp = 0) {
  return {stamp, state.position(), state.velocity(), state.orientation(), state.rates()};
}

}  // namespace eyas::quadrotor
