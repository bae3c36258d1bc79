#pragma once

#include "eyas/bus/tape.h"
#include "eyas/io/files.h"

namespace eyas {

/// Writes what is on a tape of ROS 2 messages as MCAP, in order of time, compressed and indexed.
void write_mcap(const fs::path& path, const Tape& tape);

}  // namespace eyas
