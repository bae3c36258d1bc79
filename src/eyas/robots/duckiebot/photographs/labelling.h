#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "eyas/robots/duckiebot/onboard/lane.h"
#include "eyas/robots/duckiebot/onboard/view.h"
#include "eyas/robots/duckiebot/photographs/label_file.h"
#include "eyas/runtime/policy.h"

namespace eyas::duckiebot {

/// The images of one folder, and the `labels.csv` beside them. Threads may share it.
class Labelling {
 public:
  struct Frame {
    std::string name;
    LanePose guess;
    std::optional<LabelRow> label;
  };

  /// Carries on from the labels that are there. Links that lead out of the folder are left out.
  /// Throws InputError.
  Labelling(const fs::path& folder, const Policy& policy, const View& view);

  fs::path file() const { return folder_ / "labels.csv"; }
  const Rig& rig() const { return rig_; }
  std::vector<Frame> frames() const;

  /// These throw InputError for a frame that there is not, or a pose that there cannot be.
  std::string jpeg(size_t frame) const;
  void save(size_t frame, double d_m, double phi_rad);
  void forget(size_t frame);

 private:
  void read_labels();
  void require_frame(size_t frame) const;
  void write(size_t frame, std::optional<LabelRow> label);

  fs::path folder_;
  FolderLock lock_;
  Rig rig_;
  mutable std::mutex mutex_;
  std::vector<Frame> frames_;
  std::vector<LabelRow> others_;  ///< Of images elsewhere, which are kept as they are.
};

}  // namespace eyas::duckiebot
