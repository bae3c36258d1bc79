#pragma once

#include <string>
#include <vector>

#include "eyas/io/logs/log.h"
#include "eyas/robots/duckiebot/calibration.h"
#include "eyas/runtime/policy.h"

namespace eyas::duckiebot {

/// How to read recorded frames.
struct FootageOptions {
  std::string topic;
  Calibration calibration;

  void describe(Options& options);

  /// Throws InputError unless `policy` estimates the lane pose.
  View view_for(const Policy& policy) const;

  /// The topic that was named, or else the log's one camera. Throws InputError.
  TopicSummary camera_topic(const fs::path& log) const;
};

/// Writes into `folder` up to `count` frames of a log that differ as much as they can, in how they
/// look and in the pose that `policy` sees.
void extract_varied_frames(const fs::path& log, const FootageOptions& options, const Policy& policy,
                           int count, const fs::path& folder);

}  // namespace eyas::duckiebot
