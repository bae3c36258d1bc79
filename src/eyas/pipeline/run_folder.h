#pragma once

#include "eyas/io/files.h"

namespace eyas {

/// Where things are in a run's folder.
struct RunFolder {
  fs::path path;

  /// Throws InputError unless `path` holds a run.
  static RunFolder existing(const fs::path& path);

  fs::path recipe() const { return path / "recipe.yaml"; }
  fs::path job() const { return path / "job.json"; }
  fs::path data() const { return path / "data"; }
  fs::path validation() const { return path / "validation"; }
  fs::path logs() const { return path / "logs"; }
  fs::path model() const { return path / "model"; }
  RunFolder baseline() const { return {path / "baseline"}; }
  fs::path checkpoint() const { return path / "checkpoints" / "latest.npz"; }
  fs::path fine_tuned() const { return path / "checkpoints" / "fine-tuned.npz"; }
  fs::path fine_tuning() const { return path / "fine-tuning.json"; }
  fs::path policy() const { return path / "policy.onnx"; }
  fs::path outcomes() const { return path / "outcomes.json"; }
  fs::path metrics() const { return path / "metrics.json"; }
  fs::path report() const { return path / "report.html"; }
};

}  // namespace eyas
