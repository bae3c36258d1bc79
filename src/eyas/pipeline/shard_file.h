#pragma once

#include "eyas/io/files.h"
#include "eyas/learn/collect.h"

namespace eyas {

/// Collects a shard into `path`. If the crew throws, as an outside planner that keeps failing does,
/// its labels so far are set aside, and the next call collects only the rest, in later episodes.
void complete_shard(const Task& task, const Crew& crew, ShardSetup setup, const fs::path& path);

}  // namespace eyas
