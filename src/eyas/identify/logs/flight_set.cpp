#include "eyas/identify/logs/flight_set.h"

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/identify/logs/alignment.h"
#include "eyas/identify/logs/kinematics.h"

namespace eyas {
namespace {

std::string why_nothing_is_left(const std::vector<Stream>& streams, const AlignedLog& aligned) {
  for (const Stream& early : streams) {
    for (const Stream& late : streams) {
      if (early.times_s.back() >= late.times_s.front()) continue;
      return fmt::format("{} ends {:.4g} s before {} begins, so they may be on different clocks",
                         early.source.key, late.times_s.front() - early.times_s.back(),
                         late.source.key);
    }
  }
  if (aligned.gaps > 0)
    return fmt::format("it has {} gaps, which max_gap_s can bridge", aligned.gaps);
  return "it is too short, or too low for min_height_m; check `time` too";
}

}  // namespace

FlightSet read_flights(const std::vector<fs::path>& logs, const LogLayout& layout, double step_s) {
  FlightSet set;
  if (logs.empty()) return set;
  const std::vector<Source> sources = find_sources(layout, logs.front());
  for (size_t i = 0; i < logs.size(); ++i) {
    const LogStreams read = read_streams(logs[i], layout, sources);
    AlignedLog aligned = align(logs[i], read.streams, layout, step_s);
    std::ranges::copy(check_kinematics(logs[i], aligned.flights, sources),
                      std::back_inserter(set.warnings));

    set.empty_samples += read.empty_samples;
    set.gaps += aligned.gaps;
    set.steps_left_out += aligned.steps_left_out;
    std::ranges::copy(read.warnings, std::back_inserter(set.warnings));
    if (aligned.flights.empty()) {
      set.warnings.push_back(fmt::format("{}: no whole step of {} s: {}", logs[i].string(), step_s,
                                         why_nothing_is_left(read.streams, aligned)));
    }
    for (Flight& flight : aligned.flights) {
      flight.log = int(i);
      set.flights.push_back(std::move(flight));
    }
  }
  if (set.flights.empty()) throw InputError(set.warnings.back());
  return set;
}

}  // namespace eyas
