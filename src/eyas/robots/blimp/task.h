#pragma once

#include "eyas/identify/simulation.h"
#include "eyas/robots/blimp/voyage.h"

namespace eyas::blimp {

struct TaskOptions {
  std::string task = "yaw";
  double draught_mps = 0.12;
  Reward reward;
  OnboardOptions onboard;

  void describe(Options& options);
};

/// Turn to a heading and stop (`yaw`), fly to a point and stay (`waypoint`), or keep station in a
/// draught (`hold`).
class BlimpTask final : public Task {
 public:
  /// Flies draws from a model, or the stand-in if `draws` is null.
  BlimpTask(TaskOptions options, std::shared_ptr<const ModelDraws> draws)
      : options_(std::move(options)), draws_(std::move(draws)) {}

  ArraySpecs observation_specs() const override {
    return {{"state", {Dtype::float32, {state_size}}}};
  }
  int action_size() const override { return axis_count; }
  std::vector<std::string> outcome_names() const override { return Voyage::outcome_names(); }
  std::vector<std::string> figure_names() const override;
  bool figures_cover_failures() const override { return true; }
  std::string caveat() const override;
  std::unique_ptr<Episode> start(const EpisodeSetup& setup) const override;

 private:
  TaskOptions options_;
  std::shared_ptr<const ModelDraws> draws_;
};

}  // namespace eyas::blimp
