#include "eyas/io/logs/burrows_wheeler.h"

#include <algorithm>
#include <array>
#include <numeric>

// The text is a chain of links through a table larger than the cache. To have many loads in flight,
// the chain is cut at marked rows, and the stretches between them are walked side by side.

namespace eyas {
namespace {

constexpr uint32_t rows_per_mark = 1024;
constexpr size_t lane_count = 32;

}  // namespace

void InverseBurrowsWheeler::link_rows(std::span<const uint8_t> block) {
  // Runs of one byte are common, and would make each count wait for the one before. So the parts
  // of the block take turns, each with counts of its own. The last part also has the remainder.
  constexpr uint32_t part_count = 4;
  const auto size = uint32_t(block.size());
  const auto for_each_row = [size, part_size = size / part_count](const auto& visit) {
    for (uint32_t i = 0; i < part_size; ++i) {
#pragma GCC unroll 4
      for (uint32_t part = 0; part < part_count; ++part) visit(part, part * part_size + i);
    }
    for (uint32_t row = part_count * part_size; row < size; ++row) visit(part_count - 1, row);
  };
  std::array<uint32_t, 256 * part_count> places{};
  for_each_row([&](uint32_t part, uint32_t row) { ++places[block[row] * part_count + part]; });
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  links_.resize(size);
  for_each_row([&](uint32_t part, uint32_t row) {
    links_[places[block[row] * part_count + part]++] = row << 8U | block[row];
  });
}

void InverseBurrowsWheeler::walk_stretches(uint32_t origin) {
  struct Lane {
    uint8_t* out;
    uint32_t row;
    uint32_t stretch;
  };
  const uint32_t mark = origin % rows_per_mark;
  stretches_.resize((links_.size() - mark + rows_per_mark - 1) / rows_per_mark);
  uint32_t started = 0;
  const auto start = [&](uint8_t* out) {
    stretches_[started].begin = out;
    ++started;
    return Lane{out, (started - 1) * rows_per_mark + mark, started - 1};
  };
  std::array<Lane, lane_count> lanes{};
  size_t active = std::min(lane_count, stretches_.size());
  for (size_t i = 0; i < active; ++i) lanes[i] = start(&lane_bytes_[i * lane_capacity_]);
  const uint32_t* const links = links_.data();
  while (active > 0) {
    for (size_t i = 0; i < active; ++i) {
      Lane& lane = lanes[i];
      const uint32_t link = links[lane.row];
      const uint32_t row = lane.row = link >> 8U;
      __builtin_prefetch(links + row);
      *lane.out++ = uint8_t(link);
      if (row % rows_per_mark != mark) continue;
      stretches_[lane.stretch].end = lane.out;
      stretches_[lane.stretch].next = row / rows_per_mark;
      lane = started < stretches_.size() ? start(lane.out) : lanes[--active];
    }
  }
}

void InverseBurrowsWheeler::apply(std::span<uint8_t> block, uint32_t origin) {
  if (block.size() > lane_capacity_) {
    // One lane may get all of the text, but only the pages written to cost anything.
    lane_capacity_ = block.size();
    lane_bytes_ = std::make_unique_for_overwrite<uint8_t[]>(lane_count * lane_capacity_);
  }
  link_rows(block);
  walk_stretches(origin);
  // A text that repeats itself is a short chain, which is then run several times.
  for (uint32_t index = origin / rows_per_mark; !block.empty(); index = stretches_[index].next) {
    const Stretch& stretch = stretches_[index];
    const size_t size = std::min<size_t>(stretch.end - stretch.begin, block.size());
    std::copy_n(stretch.begin, size, block.begin());
    block = block.subspan(size);
  }
}

}  // namespace eyas
