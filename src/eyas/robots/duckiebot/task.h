#pragma once

#include "eyas/robots/duckiebot/calibration.h"
#include "eyas/robots/duckiebot/drive.h"

namespace eyas::duckiebot {

/// How the episodes of training and validation differ from those of evaluation.
struct Randomisation {
  std::vector<std::string> worlds{"loops", "loops", "towns"};
  std::string lane = "both";
  std::string look = "varied";
  double camera = 1;
  double calibrated = 0.4;
  double duration_s = 10;

  void describe(Options& options);
};

struct DriveOptions {
  fs::path world = "loops";
  fs::path tasks;
  std::string lane = "both";
  std::string look = "varied";
  std::string camera = "fleet";
  double speed_mps = 0.19;
  double duration_s = 60;
  double rate_hz = 15;
  double gain_error = 0.1;
  double trim_error = 0.03;
  Calibration calibration;
  FollowerOptions follower;
  Reward reward;
  Randomisation randomise;

  void describe(Options& options);
};

/// Keep to the right-hand lane at a given speed.
class DriveTask final : public Task {
 public:
  enum class Kind {
    drives,
    snapshots,  ///< Of one step each, from poses all over the lane.
  };

  /// Reads the files that the options name. Throws InputError.
  explicit DriveTask(DriveOptions options, Kind kind = Kind::drives);

  ArraySpecs observation_specs() const override { return options_.follower.observation_specs(); }
  int action_size() const override { return options_.follower.action_size(); }
  std::vector<std::string> outcome_names() const override { return Drive::outcome_names(); }
  std::vector<std::string> figure_names() const override { return Drive::figure_names(); }
  bool figures_cover_failures() const override { return true; }
  std::unique_ptr<Episode> start(const EpisodeSetup& setup) const override;

  DrivePlan plan(const EpisodeSetup& setup) const;
  const DriveOptions& options() const { return options_; }

 private:
  std::shared_ptr<const Town> draw_town(bool learning, Random& random) const;
  void draw_camera(bool learning, DrivePlan& plan, Random& random) const;

  DriveOptions options_;
  Kind kind_;
  std::shared_ptr<const Town> map_;  ///< If `world` is a file.
  std::optional<Rig> own_rig_;       ///< If there are calibration files.
};

/// Acts on the true pose, or else as if it were always in the middle of a straight lane.
Pilot true_pose_pilot();
Pilot blind_pilot();

}  // namespace eyas::duckiebot
