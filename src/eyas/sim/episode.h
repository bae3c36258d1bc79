#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "eyas/core/array.h"
#include "eyas/core/random.h"

namespace eyas {

class Tape;

/// Numbers in [-1, 1], as many as the task says.
using Action = std::vector<float>;

/// Everything that an episode depends on.
struct EpisodeSetup {
  uint64_t seed = 0;
  Purpose purpose = Purpose::evaluation;
  int64_t index = 0;
  bool observed = true;  ///< False spares the sensors, for a pilot that does not look.
  bool traced = false;
  bool recorded = false;  ///< With `traced`: it also puts what its sensors would publish on a tape.

  Random random() const { return {seed, purpose, uint64_t(index)}; }
};

enum class Status { running, succeeded, failed, timed_out };

struct Outcome {
  Status status = Status::running;
  std::string name;                       ///< One of the task's outcomes.
  std::map<std::string, double> figures;  ///< Those of the task's figures that apply.
};

/// The true state through time, starting with the column `t` in seconds.
struct Trace {
  std::vector<std::string> columns;
  std::vector<std::vector<double>> rows;
  std::shared_ptr<const Tape> tape;  ///< Of a recorded episode, if its robot has anything to add.
};

/// How an episode is going, for those who decide when an expert should step in.
struct Standing {
  double margin = 1;    ///< From 0, which is failure, to 1, which is safe.
  double progress = 0;  ///< Grows by about 1 in a good step.
};

/// One attempt at a task. Simulated time passes only inside `step`.
class Episode {
 public:
  virtual ~Episode() = default;

  /// Valid until the next step.
  virtual const Arrays& observation() const = 0;
  virtual void step(std::span<const float> action) = 0;
  virtual const Outcome& outcome() const = 0;
  virtual const Trace& trace() const = 0;
  virtual Standing standing() const { return {}; }

  /// What the latest step earned. By default, 1 for succeeding and -1 for failing.
  virtual double reward() const {
    return double(outcome().status == Status::succeeded) -
           double(outcome().status == Status::failed);
  }

  bool running() const { return outcome().status == Status::running; }
};

/// What a pilot would do. An expert may add the other actions it weighed, with their costs.
struct Label {
  Action action;
  std::vector<float> candidates;  ///< One action after another.
  std::vector<float> costs;
  bool dropped = false;  ///< It may be flown, but is not fit to learn from.
};

/// Decides for the episode that it was made for, each time it is called.
using Decide = std::function<Label()>;

/// An expert, a policy, or a mixture of them.
struct Pilot {
  std::function<Decide(const Episode&)> join;
  bool observes = true;
};

/// What a robot is asked to do. Constant, so that threads can share it.
class Task {
 public:
  virtual ~Task() = default;

  virtual ArraySpecs observation_specs() const = 0;
  virtual int action_size() const = 0;
  virtual std::vector<std::string> outcome_names() const = 0;
  virtual std::vector<std::string> figure_names() const = 0;

  /// Whether a figure is the mean over all episodes, and not over the successes alone.
  virtual bool figures_cover_failures() const { return false; }

  /// What must be said beside a score, such as that it is a prediction. Empty if nothing.
  virtual std::string caveat() const { return {}; }

  /// How many different episodes there are to evaluate on, or 0 if there is no end to them.
  virtual int64_t episode_count() const { return 0; }

  virtual std::unique_ptr<Episode> start(const EpisodeSetup& setup) const = 0;
};

/// The one loop of collection and evaluation.
inline void play(Episode& episode, const Decide& decide) {
  while (episode.running()) episode.step(decide().action);
}

}  // namespace eyas
