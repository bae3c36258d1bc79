#include "eyas/learn/collect.h"

#include <cstring>

#include "eyas/learn/dataset.h"

namespace eyas {
namespace {

constexpr int64_t episodes_per_shard = 1 << 20;
constexpr int max_empty_episodes = 1000;
constexpr uint64_t mixing_stream = 0x6d6978;

/// Arrays of a fixed number of rows, filled one sample at a time.
class ShardBuilder {
 public:
  explicit ShardBuilder(int64_t capacity) : capacity_(capacity) {}

  int64_t size() const { return size_; }
  bool full() const { return size_ == capacity_; }
  const Arrays& arrays() const { return arrays_; }

  void add(const Arrays& observation, const Label& label, int64_t episode, int32_t step,
           uint8_t expert_flew) {
    for (const auto& [name, array] : observation) put(name, array.spec(), array.bytes());
    put("action", {Dtype::float32, {std::ssize(label.action)}}, label.action.data());
    if (const int64_t count = std::ssize(label.costs); count > 0) {
      put("candidates", {Dtype::float32, {count, std::ssize(label.action)}},
          label.candidates.data());
      put("costs", {Dtype::float32, {count}}, label.costs.data());
    }
    put("episode", {Dtype::int64, {}}, &episode);
    put("step", {Dtype::int32, {}}, &step);
    put("expert_flew", {Dtype::uint8, {}}, &expert_flew);
    ++size_;
  }

 private:
  void put(const std::string& name, const ArraySpec& spec, const void* row) {
    if (size_ == 0) arrays_[name] = Array(spec.dtype, with_rows(capacity_, spec.shape));
    std::memcpy(arrays_.at(name).bytes() + size_ * spec.byte_count(), row, spec.byte_count());
  }

  int64_t capacity_;
  int64_t size_ = 0;
  Arrays arrays_{{"format", Array::of<int32_t>({shard_format})}};
};

void collect_episode(const Task& task, const Crew& crew, const EpisodeSetup& setup,
                     ShardBuilder& shard) {
  const auto episode = task.start(setup);
  const Decide expert = crew.expert.join(*episode);
  const Decide learner = crew.learner ? crew.learner->join(*episode) : nullptr;
  Random random = setup.random().fork(mixing_stream);
  int32_t step = 0;
  play(*episode, [&] {
    const Label label = expert();
    const bool expert_flies = !learner || random.chance(crew.expert_share);
    if (!shard.full()) {
      shard.add(episode->observation(), label, setup.index, step++, uint8_t(expert_flies));
    }
    return expert_flies ? label : learner();
  });
}

}  // namespace

Arrays collect_shard(const Task& task, const Crew& crew, const ShardSetup& setup) {
  ShardBuilder shard(setup.samples);
  int empty_episodes = 0;
  for (int64_t index = setup.index * episodes_per_shard; !shard.full(); ++index) {
    const int64_t before = shard.size();
    collect_episode(task, crew, {setup.seed, setup.purpose, index}, shard);
    empty_episodes = shard.size() > before ? 0 : empty_episodes + 1;
    if (empty_episodes == max_empty_episodes) {
      throw InputError("episodes end before their first step, so there is nothing to learn from");
    }
  }
  return shard.arrays();
}

}  // namespace eyas
