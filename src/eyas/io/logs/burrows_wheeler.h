#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace eyas {

/// Undoes the Burrows-Wheeler transform. Keeps its working memory from one block to the next.
class InverseBurrowsWheeler {
 public:
  /// `block` holds the last column of the sorted rotations, under 2^24 bytes of it, and is replaced
  /// by the text. `origin` is the row of the text among them.
  void apply(std::span<uint8_t> block, uint32_t origin);

 private:
  /// The text from one marked row up to the next.
  struct Stretch {
    const uint8_t* begin;
    const uint8_t* end;
    uint32_t next;
  };

  void link_rows(std::span<const uint8_t> block);
  void walk_stretches(uint32_t origin);

  std::vector<uint32_t> links_;  ///< For each row: the row that follows it, above its first byte.
  std::vector<Stretch> stretches_;
  std::unique_ptr<uint8_t[]> lane_bytes_;
  size_t lane_capacity_ = 0;
};

}  // namespace eyas
