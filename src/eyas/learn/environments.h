#pragma once

#include <memory>
#include <span>
#include <vector>

#include "eyas/sim/episode.h"

namespace eyas {

/// What followed an action in each environment.
struct Consequences {
  std::vector<float> rewards;
  std::vector<Status> statuses;

  /// Where each action led. For an episode that has ended, this is its last observation.
  Arrays observations;
};

/// Episodes that are stepped together on all threads. One that ends gives way to the next at once.
/// One that diverges has failed.
class Environments {
 public:
  /// Environment i plays the episodes `first.index + i`, then `count` further on, and so on.
  Environments(std::shared_ptr<const Task> task, const EpisodeSetup& first, int64_t count);

  int64_t size() const { return std::ssize(slots_); }

  /// What to act on, with a row for each environment. Overwritten by `step`.
  const Arrays& observations() const { return observations_; }

  /// `actions` has a row for each environment, and is clipped to [-1, 1]. The result lasts until
  /// the next step.
  const Consequences& step(std::span<const float> actions);

  /// What `pilot` would do now, as a row for each environment. It joins each episode when it is
  /// first asked there, so it must always be the same pilot.
  Array ask(const Pilot& pilot);

  /// The episode in which the latest step was taken, even if that step ended it.
  const Episode& stepped(int64_t row) const {
    return slots_[row].ended ? *slots_[row].ended : *slots_[row].episode;
  }

  /// The returns of the episodes that have ended since the last call.
  std::vector<double> take_returns();

  /// Each episode's index and its actions so far, from which `restore` plays it again.
  Arrays state() const;
  void restore(const Arrays& state);

 private:
  struct Slot {
    int64_t index = 0;
    std::unique_ptr<Episode> episode;
    std::unique_ptr<Episode> ended;
    Decide adviser;
    std::vector<float> actions;
    double earned = 0;
    std::vector<double> returns;
  };

  void start(int64_t row, int64_t index);
  void advance(int64_t row, std::span<const float> action);

  std::shared_ptr<const Task> task_;
  EpisodeSetup first_;
  std::vector<Slot> slots_;
  Arrays observations_;
  Consequences consequences_;
};

}  // namespace eyas
