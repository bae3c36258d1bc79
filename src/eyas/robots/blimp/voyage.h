#pragma once

#include <memory>

#include "eyas/robots/blimp/onboard/helm.h"
#include "eyas/robots/blimp/plant.h"
#include "eyas/sim/episode.h"

namespace eyas::blimp {

/// What each second costs. An error is in radians or metres. The reward is minus the cost.
struct Reward {
  double error = 1;
  double unsettled = 1;
  double effort = 0.03;
  double spin = 1;

  void describe(Options& options);
};

/// Everything about one voyage that is settled before it starts.
struct VoyagePlan {
  BodyState start;
  Goal goal;
  double duration_s = 0;
  double tolerance = 0;
  Vector3d draught_world_mps = Vector3d::Zero();
  OnboardOptions onboard;
  Reward reward;
};

/// A plant that runs the onboard code. It succeeds if it spends its last `settling_s` within the
/// tolerance of its goal.
class Voyage final : public Episode {
 public:
  static constexpr double settling_s = 3;

  static std::vector<std::string> outcome_names() { return {"success", "unsettled", "diverged"}; }

  Voyage(VoyagePlan plan, std::unique_ptr<Plant> plant, const EpisodeSetup& setup, Random random);

  const Arrays& observation() const override { return helm_.observation(); }
  void step(std::span<const float> action) override;
  const Outcome& outcome() const override { return outcome_; }
  double reward() const override { return cost_before_ - cost_; }

  /// `t`, the true pose, `error`, the goal, and the commands that hold until the next row.
  const Trace& trace() const override { return trace_; }
  static constexpr size_t first_command_column = 13;

 private:
  double time_s() const { return double(samples_) * sample_s_; }
  double cost_per_s(double error) const;
  void fly(const std::vector<double>& commands);
  void watch(const Pose& pose);
  void end(Status status, const std::string& name);

  VoyagePlan plan_;
  std::unique_ptr<Plant> plant_;
  bool traced_;
  std::vector<Pose> path_;
  double sample_s_;
  MotionCapture capture_;
  Helm helm_;

  int64_t samples_ = 0;
  double yaw_rad_ = 0;
  double error_ = 0;
  double unsettled_until_s_ = 0;
  double cost_ = 0;
  double cost_before_ = 0;
  Outcome outcome_;
  Trace trace_;
};

}  // namespace eyas::blimp
