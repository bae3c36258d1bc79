#pragma once

#include "eyas/identify/flight.h"
#include "eyas/identify/logs/layout.h"
#include "eyas/io/files.h"

namespace eyas {

/// The usable parts of some logs, and an account of the rest.
struct FlightSet {
  std::vector<Flight> flights;
  int64_t empty_samples = 0;
  int64_t gaps = 0;
  int64_t steps_left_out = 0;
  std::vector<std::string> warnings;
};

/// Reads, aligns and checks each of `logs`. Throws InputError if they hold no whole step.
FlightSet read_flights(const std::vector<fs::path>& logs, const LogLayout& layout, double step_s);

}  // namespace eyas
