#pragma once

#include <vector>

#include "eyas/learn/imitation.h"

namespace eyas {

struct Crew {
  Pilot expert;
  std::vector<Pilot> learners;  ///< The first may fly. Any others only add their doubt.
  std::shared_ptr<const Strategy> strategy = std::make_shared<Strategy>();
  int label_delay_steps = 0;
  bool traced = false;  ///< For pilots that read the true state from the trace.
};

/// Which episodes fill a shard. It depends on nothing else: not on threads, nor on other shards.
struct ShardSetup {
  uint64_t seed = 0;
  Purpose purpose = Purpose::training;
  int64_t index = 0;
  int64_t labels = 0;
  int64_t first_episode = 0;  ///< If not 0, the `episode` to carry on from.
};

/// Plays episodes until the expert has given enough labels, or has for long found nothing to
/// correct. Returns the arrays that docs/formats.md lists.
/// If a pilot throws, `rescue` is first given the arrays of any steps before.
Arrays collect_shard(const Task& task, const Crew& crew, const ShardSetup& setup,
                     const std::function<void(const Arrays&)>& rescue = nullptr);

}  // namespace eyas
