#pragma once

#include "eyas/robots/quadrotor/flight.h"
#include "eyas/robots/quadrotor/randomise.h"
#include "eyas/robots/quadrotor/worlds/world.h"

namespace eyas::quadrotor {

class Airsim;
class IdentifiedAirframe;

struct FlightOptions {
  fs::path world = "forest";
  fs::path tasks;
  MapOptions map;
  double speed_mps = 3;
  std::string conditions = "standard";
  double mass_error = 0.1;
  double odometry_drift = 0;
  double hover_s = 0;
  std::vector<double> landmarks_m;
  OnboardOptions onboard;
  Airframe airframe;
  Gains gains;
  DepthCamera camera;
  Randomisation randomise;
  Reward reward;
  fs::path model;
  std::shared_ptr<const IdentifiedAirframe> identified;  ///< Loaded from `model`, if there is one.
  std::shared_ptr<const Airsim> airsim;  ///< Where the flights are, unless it is null.

  void describe(Options& options);
};

/// Fly from a start to a goal at a given speed, and touch nothing.
class FlightTask final : public Task {
 public:
  /// Throws InputError for options that cannot be flown.
  FlightTask(FlightOptions options, std::shared_ptr<const World> world);

  ArraySpecs observation_specs() const override { return options_.onboard.observation_specs(); }
  int action_size() const override { return options_.onboard.action_size(); }
  std::vector<std::string> outcome_names() const override { return Judge::outcome_names(); }
  std::vector<std::string> figure_names() const override;
  int64_t episode_count() const override { return world_->task_count(); }
  std::unique_ptr<Episode> start(const EpisodeSetup& setup) const override;

  FlightPlan plan(const EpisodeSetup& setup) const;
  const World& world() const { return *world_; }
  double speed_mps() const { return options_.speed_mps; }

 private:
  FlightOptions options_;
  std::shared_ptr<const World> world_;
};

}  // namespace eyas::quadrotor
