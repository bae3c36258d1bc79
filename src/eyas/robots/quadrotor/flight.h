#pragma once

#include <deque>
#include <functional>

#include "eyas/robots/quadrotor/controller.h"
#include "eyas/robots/quadrotor/judge.h"
#include "eyas/robots/quadrotor/onboard/navigator.h"
#include "eyas/robots/quadrotor/reward.h"
#include "eyas/robots/quadrotor/visibility.h"
#include "eyas/sim/depth_camera.h"

namespace eyas::quadrotor {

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
};

/// A simulated quadrotor that runs the onboard code. A step lasts until the next image for which
/// the navigator wants an action.
class Flight final : public Episode {
 public:
  Flight(FlightPlan plan, const EpisodeSetup& setup, Random random);
  Flight(const Flight&) = delete;
  Flight& operator=(const Flight&) = delete;

  const Arrays& observation() const override { return navigator_.observation(); }
  void step(std::span<const float> action) override;
  const Outcome& outcome() const override { return outcome_; }
  const Trace& trace() const override { return trace_; }
  Standing standing() const override;
  double reward() const override;

  // For experts and figures.
  const FlightPlan& plan() const { return plan_; }
  const State& state() const { return state_; }
  double time_s() const { return double(ticks_) * tick_s_; }
  const Navigator& navigator() const { return navigator_; }
  const DepthFrame& frame() const { return frame_; }

  /// The navigator's course frame, at the true position.
  Isometry3d world_from_course() const;

 private:
  Odometry odometry() const;
  double progress() const;
  bool wants_action();
  void fly_to_next_decision();
  void tick();
  void take_verdict();
  void record();
  void record_command(const Eigen::Vector4d& rotors_rpm);

  FlightPlan plan_;
  EpisodeSetup setup_;
  Random random_;
  int ticks_per_frame_;
  double tick_s_;

  int64_t ticks_ = 0;
  State state_;
  Vector3d residual_world_ = Vector3d::Zero();  ///< Costly, so it is held for a frame.
  double flown_m_ = 0;
  double progress_before_ = 0;

  /// From the moment at which the image that arrives now was taken.
  struct Moment {
    Odometry odometry;
    Vector3d true_position_world;
  };
  std::deque<Moment> recent_;

  DepthFrame frame_;
  Controller controller_;
  Navigator navigator_;
  Judge judge_;
  Visibility visibility_;
  Outcome outcome_;
  Trace trace_;
  int ticks_in_row_ = 0;
};

}  // namespace eyas::quadrotor
