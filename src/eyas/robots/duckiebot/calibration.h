#pragma once

#include <optional>

#include "eyas/io/files.h"
#include "eyas/robots/duckiebot/onboard/view.h"

namespace eyas::duckiebot {

/// A robot's own files, as Duckietown's calibration writes them.
struct Calibration {
  fs::path intrinsics;
  fs::path extrinsics;

  void describe(Options& options);

  /// Nothing if neither is named. With intrinsics alone, the camera is mounted as the reference is.
  /// Throws InputError; a file that is named is never replaced by a default.
  std::optional<Rig> read(const ViewOptions& view) const;
};

}  // namespace eyas::duckiebot
