#pragma once

#include "eyas/identify/logs/sources.h"
#include "eyas/identify/matrix.h"

namespace eyas {

/// The complete samples of one source, in SI units and Eyas' frames. An attitude is the
/// coefficients of a unit quaternion; a velocity is still in the frame that its key names.
struct Stream {
  Source source;
  std::vector<double> times_s;  ///< Strictly ascending, from the log's first sample.
  MatrixXd values;              ///< A column for each time.
};

struct LogStreams {
  std::vector<Stream> streams;  ///< One for each source.
  int64_t empty_samples = 0;    ///< Left out for a missing or infinite value.
  std::vector<std::string> warnings;
};

/// Throws InputError if times run backwards, or if angles or quaternions cannot be what is
/// declared.
LogStreams read_streams(const fs::path& log, const LogLayout& layout,
                        const std::vector<Source>& sources);

}  // namespace eyas
