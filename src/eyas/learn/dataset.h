#pragma once

#include <span>
#include <vector>

#include "eyas/core/array.h"
#include "eyas/core/random.h"
#include "eyas/io/files.h"

namespace eyas {

/// The version of a shard's layout, stored in it as the array `format`.
inline constexpr int32_t shard_format = 1;

/// Samples in npz shards. They are mapped, so there can be more of them than fit in memory.
class Dataset {
 public:
  /// `specs` are the arrays to be read, with the shapes of one sample.
  explicit Dataset(ArraySpecs specs) : specs_(std::move(specs)) {}

  /// Adds a shard, or the shards of a folder or a run. Throws InputError if one does not fit.
  void add(const fs::path& path);

  int64_t size() const { return starts_.back(); }

  /// Samples that are an expert's label, and not a verdict on a learner's action.
  int64_t label_count() const { return size() - verdict_count_; }

  /// About as many samples as a gibibyte holds.
  int64_t window() const;

  /// Copies samples into arrays with one row for each.
  Arrays gather(std::span<const int64_t> indices) const;

 private:
  void add_shard(const fs::path& path);

  ArraySpecs specs_;
  std::vector<std::vector<Array>> shards_;  ///< In the order of `specs_`.
  std::vector<int64_t> starts_{0};
  int64_t verdict_count_ = 0;
};

/// Deals out the indices below `size` in shuffled passes. What stands at a position depends on
/// nothing else, so a checkpoint needs to keep only the position.
class Shuffle {
 public:
  /// Past `window` indices, it shuffles runs of neighbours and then mixes a window of those at a
  /// time, so that a dataset larger than memory is read from disk only once a pass.
  Shuffle(int64_t size, int64_t window, Random random)
      : order_(size), window_(window), random_(random) {}

  std::vector<int64_t> deal(int64_t position, int64_t count);

 private:
  void reshuffle(Random random);

  std::vector<int64_t> order_;
  int64_t window_;
  int64_t pass_ = -1;
  Random random_;
};

}  // namespace eyas
