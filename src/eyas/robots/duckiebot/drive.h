#pragma once

#include <optional>

#include "eyas/robots/duckiebot/eye.h"
#include "eyas/robots/duckiebot/onboard/lane_follower.h"
#include "eyas/robots/duckiebot/town/route.h"
#include "eyas/sim/episode.h"

namespace eyas::duckiebot {

/// What a step of driving earns.
struct Reward {
  double progress = 1;
  double offset = 0.5;
  double heading = 0.2;
  double failure = 10;

  void describe(Options& options);
};

/// All that one drive depends on.
struct DrivePlan {
  std::shared_ptr<const Town> town;
  Route route;
  double start_m = 0;  ///< Along the route.
  Pose start;
  double speed_mps = 0;
  double duration_s = 0;
  double rate_hz = 0;
  double gain = 1;  ///< This and the trim are not known to the controller.
  double trim = 0;
  Rig rig;
  std::optional<Rig> calibration;  ///< What the robot's code knows of `rig`.
  Style style = Style::varied;
  bool restyled = false;  ///< Whether every frame has scenery of its own.
  FollowerOptions follower;
  Reward reward;

  LanePose start_in_lane() const { return route.lane_pose(start, start_m); }
};

/// The robot's own code in a simulated town, from rest, with a step for each frame.
class Drive final : public Episode {
 public:
  static std::vector<std::string> outcome_names();
  static std::vector<std::string> figure_names();

  Drive(DrivePlan plan, const EpisodeSetup& setup, Random random);

  const Arrays& observation() const override { return follower_.observation(); }
  void step(std::span<const float> action) override;
  const Outcome& outcome() const override { return outcome_; }
  const Trace& trace() const override { return trace_; }
  Standing standing() const override;
  double reward() const override { return reward_; }

  const DrivePlan& plan() const { return plan_; }
  const LaneFollower& follower() const { return follower_; }
  const LanePose& lane() const { return lane_; }

 private:
  void sense();
  void record();
  void judge();
  void finish(Status status, const std::string& name);

  /// From the middle of the axle to the nearer tape.
  double room_m() const;
  double distance_m() const { return along_m_ - plan_.start_m; }

  DrivePlan plan_;
  bool traced_;
  Random random_;
  std::optional<Eye> eye_;
  Scenery scenery_;
  LaneFollower follower_;
  Drivetrain robot_;
  double along_m_;
  LanePose lane_;
  int64_t ticks_ = 0;
  double offset_sum_m_ = 0;
  double reward_ = 0;
  Outcome outcome_;
  Trace trace_{{"t", "x", "y", "z", "yaw", "v", "omega", "d", "phi", "distance"}};
};

}  // namespace eyas::duckiebot
