#pragma once

#include <memory>
#include <string>

#include "eyas/learn/imitation.h"
#include "eyas/learn/reinforcement_options.h"
#include "eyas/learn/training.h"
#include "eyas/robots/robot.h"

namespace eyas {

struct EvaluationOptions {
  int episodes = 0;
  int seed = 0;
  bool record = false;

  void describe(Options& options);

  int64_t episode_count(const Task& task) const;
};

/// A robot and every option of an experiment with it.
class Recipe {
 public:
  /// Of a run folder: its recipe, checkpoint and metrics.
  static constexpr int format_version = 1;

  /// `settings` must name the `robot`. Later ones override earlier ones. Throws InputError.
  Recipe(const Registry& robots, const Settings& settings);

  /// The same, prepared.
  static Recipe prepared(const Registry& robots, const Settings& settings);

  /// The settings of a built-in recipe or a YAML file, after those of its `base`.
  static Settings read(const std::string& name_or_file, const Registry& robots,
                       const fs::path& relative_to = {});

  /// Reads the files that it names, after which the robot can be used. Throws InputError.
  void prepare();

  const Robot& robot() const { return *robot_; }

  /// The arrays that training reads from shards. Throws InputError if the method cannot train the
  /// robot's network.
  ArraySpecs sample_specs() const;

  /// A view to read from. It lasts as long as the recipe does, where the recipe is.
  Options options() const;

  /// Every option, commented.
  std::string to_yaml() const;

  std::string robot_name;
  int seed = 0;
  std::string method = "imitation";
  ImitationOptions imitation;
  TrainingOptions training;
  ReinforcementOptions rl;
  EvaluationOptions evaluation;

 private:
  int format_ = format_version;
  std::unique_ptr<Robot> robot_;
};

}  // namespace eyas
