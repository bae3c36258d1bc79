#pragma once

#include "eyas/io/files.h"
#include "eyas/sim/episode.h"

namespace eyas {

/// Writes an episode as MCAP: its trace on `/state`, a field for each column, and its tape.
void write_recording(const fs::path& path, const Trace& trace);

}  // namespace eyas
