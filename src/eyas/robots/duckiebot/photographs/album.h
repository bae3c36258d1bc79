#pragma once

#include "eyas/robots/duckiebot/pose_errors.h"
#include "eyas/robots/vision.h"

namespace eyas::duckiebot {

/// Frames of one robot, with the lane pose of each.
class Album final : public LabelledImages {
 public:
  /// Instead of a file, this names frames in the simulated look that is kept out of training.
  static constexpr const char* stand_in = "held-out";

  /// `path` is a CSV file of labels or the stand-in, whose frames differ with the `purpose`.
  /// Throws InputError.
  Album(const fs::path& path, const DriveOptions& options, Purpose purpose);

  int64_t size() const override { return std::ssize(frames_); }
  Json score(const Policy& policy, Rows rows) const override;
  Arrays samples(const Policy& policy, Rows rows, Random random) const override;

  bool is_real() const { return real_; }
  const Rig& rig() const { return view_.rig(); }
  const ColourImage& frame(int64_t row) const { return frames_[row].reduced; }
  std::vector<Estimate> estimates(const Policy& policy, Rows rows) const;

 private:
  struct Frame {
    ColourImage reduced;
    ColourImage picture;
    LanePose label;
  };

  Frame keep(const ColourImage& frame, const LanePose& label) const;
  void read(const fs::path& path);
  void simulate(DriveOptions options, Purpose purpose);

  View view_;
  bool real_;
  std::vector<Frame> frames_;
};

}  // namespace eyas::duckiebot
