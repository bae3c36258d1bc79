#pragma once

#include <optional>

#include "eyas/sim/episode.h"

namespace eyas {

/// Who flies while the expert labels.
struct Crew {
  Pilot expert;
  std::optional<Pilot> learner;  ///< Without one, the expert flies alone.
  double expert_share = 1;       ///< The chance, at each step, that the expert flies.
};

/// Which episodes fill a shard. It depends on nothing else: not on threads, nor on other shards.
struct ShardSetup {
  uint64_t seed = 0;
  Purpose purpose = Purpose::training;
  int64_t index = 0;
  int64_t samples = 0;
};

/// Plays episodes until it has enough samples. Returns the observations; `action`, and if the
/// expert gives them `candidates` and `costs`; `episode`, `step` and `expert_flew`; and `format`.
Arrays collect_shard(const Task& task, const Crew& crew, const ShardSetup& setup);

}  // namespace eyas
