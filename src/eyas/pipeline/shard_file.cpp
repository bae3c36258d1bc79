#include "eyas/pipeline/shard_file.h"

#include <algorithm>

#include "eyas/io/npz.h"
#include "eyas/learn/batches.h"

namespace eyas {
namespace {

/// The samples of `earlier`, if there are any, and then those of `later`.
Arrays joined(const Arrays& earlier, Arrays later) {
  if (earlier.empty()) return later;
  for (auto& [name, array] : later) {
    if (name == "format" || name == "dropped") continue;
    const auto [dtype, row] = array.row_spec();
    const Array first = stored(earlier, name, {dtype, with_rows(any_length, row)});
    Array both(dtype, with_rows(first.rows() + array.rows(), row));
    std::copy_n(array.bytes(), array.spec().byte_count(),
                std::copy_n(first.bytes(), first.spec().byte_count(), both.bytes()));
    array = both;
  }
  return later;
}

}  // namespace

void complete_shard(const Task& task, const Crew& crew, ShardSetup setup, const fs::path& path) {
  const fs::path aside = fs::path(path) += ".unfinished";
  Arrays shard;
  if (fs::exists(aside)) {
    shard = read_npz(aside);
    const auto verdicts = stored(shard, "verdict", {Dtype::uint8, {any_length}});
    const auto episodes = stored(shard, "episode", {Dtype::int64, {any_length}});
    setup.labels -= std::ranges::count(verdicts.to_vector<uint8_t>(), uint8_t(Verdict::label));
    for (const int64_t episode : episodes.to_vector<int64_t>()) setup.first_episode = episode + 1;
  }
  const auto set_aside = [&](const Arrays& more) { write_npz(aside, joined(shard, more)); };
  if (setup.labels > 0) shard = joined(shard, collect_shard(task, crew, setup, set_aside));
  write_npz(path, shard);
  fs::remove(aside);
}

}  // namespace eyas
