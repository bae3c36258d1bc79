#pragma once

#include "eyas/identify/flight.h"
#include "eyas/identify/logs/streams.h"

namespace eyas {

struct AlignedLog {
  std::vector<Flight> flights;
  int64_t gaps = 0;
  int64_t steps_left_out = 0;  ///< Of those that the log's length would allow.
};

/// Resamples `streams` onto one clock, at about the rate of the first, wherever none has a gap.
/// States are interpolated and inputs held. Velocity and rates that were not logged are derived.
/// Throws InputError, naming `log`, if the samples are further apart than `step_s`.
AlignedLog align(const fs::path& log, const std::vector<Stream>& streams, const LogLayout& layout,
                 double step_s);

}  // namespace eyas
