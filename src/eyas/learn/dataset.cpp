#include "eyas/learn/dataset.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "eyas/io/folders.h"
#include "eyas/io/npz.h"

namespace eyas {

void Dataset::add(const fs::path& path) {
  if (!fs::is_directory(path)) return add_shard(path);
  std::set<fs::path> shards;
  for (const auto& entry :
       fs::directory_iterator(fs::is_directory(path / "data") ? path / "data" : path)) {
    if (extension_of(entry.path()) != ".npz") continue;
    if (!lies_within(entry, path)) {
      throw InputError(entry.path().string() + ": a link out of its folder; name the file itself");
    }
    shards.insert(entry.path());
  }
  if (shards.empty()) throw InputError(path.string() + ": holds no .npz shards");
  for (const fs::path& shard : shards) add_shard(shard);
}

void Dataset::add_shard(const fs::path& path) {
  const Arrays arrays = read_npz(path, Storage::mapped);
  const auto refuse = [&](const std::string& cause) {
    throw InputError(fmt::format("{}: {}", path.string(), cause));
  };
  if (arrays.contains("format") && !(arrays.at("format") == Array::of<int32_t>({shard_format}))) {
    refuse("its format needs a newer Eyas");
  }
  if (const auto verdicts = arrays.find("verdict"); verdicts != arrays.end()) {
    const std::span bytes(verdicts->second.bytes(), verdicts->second.spec().byte_count());
    verdict_count_ += std::ssize(bytes) - std::ranges::count(bytes, std::byte{0});
    if (verdict_count_ > 0 && !specs_.contains("verdict")) {
      refuse("holds a learner's own actions, which only imitation.method=eil can learn from");
    }
  }
  std::vector<Array> shard;
  for (const auto& [name, spec] : specs_) {
    if (!arrays.contains(name))
      refuse(fmt::format("has no array '{}', which the network needs", name));
    const Array& array = shard.emplace_back(arrays.at(name));
    if (array.shape().empty() || !(array.row_spec() == spec)) {
      refuse(fmt::format("'{}' is {}, but each of its rows must be {}", name,
                         array.spec().to_string(), spec.to_string()));
    }
    if (array.rows() != shard.front().rows()) {
      refuse(fmt::format("'{}' has {} rows, but '{}' has {}", name, array.rows(),
                         specs_.begin()->first, shard.front().rows()));
    }
  }
  starts_.push_back(size() + shard.front().rows());
  shards_.push_back(std::move(shard));
}

int64_t Dataset::window() const {
  size_t sample_bytes = 1;
  for (const auto& [name, spec] : specs_) sample_bytes += spec.byte_count();
  return std::max<int64_t>(1, (1 << 30) / int64_t(sample_bytes));
}

Arrays Dataset::gather(std::span<const int64_t> indices) const {
  std::vector<size_t> shard_of(indices.size());
  std::ranges::transform(indices, shard_of.begin(), [&](int64_t index) {
    return std::ranges::upper_bound(starts_, index) - starts_.begin() - 1;
  });
  Arrays batch;
  for (const auto& [name, spec] : specs_) {
    const size_t column = batch.size();
    const size_t row_bytes = spec.byte_count();
    Array& rows = batch[name] = Array(spec.dtype, with_rows(std::ssize(indices), spec.shape));
    for (size_t i = 0; i < indices.size(); ++i) {
      const int64_t row = indices[i] - starts_[shard_of[i]];
      std::memcpy(rows.bytes() + i * row_bytes,
                  shards_[shard_of[i]][column].bytes() + row * row_bytes, row_bytes);
    }
  }
  return batch;
}

void Shuffle::reshuffle(Random random) {
  // Unlike std::shuffle, this gives the same order with every standard library.
  const auto shuffle = [&](std::span<int64_t> values) {
    for (int64_t i = std::ssize(values) - 1; i > 0; --i)
      std::swap(values[i], values[random.below(i + 1)]);
  };
  constexpr int64_t runs_per_window = 256;
  const int64_t size = std::ssize(order_);
  const int64_t run = size <= window_ ? size : std::max<int64_t>(1, window_ / runs_per_window);
  std::vector<int64_t> runs((size + run - 1) / run);
  std::iota(runs.begin(), runs.end(), 0);
  shuffle(runs);
  auto next = order_.begin();
  for (const int64_t index : runs) {
    const auto end = next + std::min(run, size - index * run);
    std::iota(next, end, index * run);
    next = end;
  }
  for (int64_t first = 0; first < size; first += window_)
    shuffle(std::span(order_).subspan(first, std::min(window_, size - first)));
}

std::vector<int64_t> Shuffle::deal(int64_t position, int64_t count) {
  const int64_t size = std::ssize(order_);
  std::vector<int64_t> indices(count);
  for (int64_t& index : indices) {
    if (position / size != pass_) {
      pass_ = position / size;
      reshuffle(random_.fork(pass_));
    }
    index = order_[position++ % size];
  }
  return indices;
}

}  // namespace eyas
