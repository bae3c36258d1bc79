#pragma once

#include "eyas/io/logs/log.h"

/// A CSV file as a log of one topic. Its clock is the first column called `t`, `time`, `stamp` or
/// `timestamp`, perhaps with a unit, as in `time_ms` or `timestamp [ns]`. With no unit it counts
/// seconds, unless its values are Unix times in a smaller unit.
namespace eyas {

LogSummary summarise_csv_log(const fs::path& path);

/// In the order of the file. Rows without a time are left out.
LogSeries read_csv_series(const fs::path& path, const std::vector<SeriesRequest>& requests);

}  // namespace eyas
