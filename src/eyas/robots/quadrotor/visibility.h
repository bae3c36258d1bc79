#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "eyas/core/camera.h"
#include "eyas/core/frames.h"

namespace eyas::quadrotor {

/// Counts what was inside the camera's field of view, whether or not something hid it.
class Visibility {
 public:
  static constexpr const char* path_figure = "path_in_view";
  static constexpr const char* landmark_figure = "landmark_in_view";

  Visibility(const Camera& camera, double rate_hz);

  /// For each image in turn, with the landmark that should be in it.
  void watch(const Isometry3d& world_from_optical, const std::optional<Vector3d>& landmark_world);

  /// Adds the share of the path flown in the second after an image that was in that image, and the
  /// share of landmarks that were in theirs. One with nothing to count is left out.
  void add_figures(std::map<std::string, double>& figures) const;

 private:
  struct Tally {
    int64_t seen = 0;
    int64_t all = 0;
  };

  void count(const Vector3d& point_optical, Tally& tally) const;

  Camera camera_;
  size_t images_per_second_;
  std::deque<Isometry3d> optical_from_world_;  ///< Of the last second's images.
  Tally path_;
  Tally landmarks_;
};

}  // namespace eyas::quadrotor
