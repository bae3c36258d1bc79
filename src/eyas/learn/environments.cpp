#include "eyas/learn/environments.h"

#include <algorithm>
#include <utility>

#include "eyas/learn/batches.h"
#include "eyas/learn/divergence.h"
#include "eyas/sim/threads.h"

namespace eyas {

Environments::Environments(std::shared_ptr<const Task> task, const EpisodeSetup& first,
                           int64_t count)
    : task_(std::move(task)),
      first_(first),
      slots_(count),
      observations_(zeros(task_->observation_specs(), count)),
      consequences_{std::vector<float>(count), std::vector<Status>(count),
                    zeros(task_->observation_specs(), count)} {
  parallel_for(count, [&](int64_t row) { start(row, first.index + row); });
}

void Environments::start(int64_t row, int64_t index) {
  constexpr int most_attempts = 1000;
  Slot& slot = slots_[row];
  EpisodeSetup setup = first_;
  setup.index = index;
  for (int attempt = 0; attempt < most_attempts; ++attempt, setup.index += size()) {
    slot.episode = task_->start(setup);
    if (!slot.episode->running() || !is_finite(slot.episode->observation())) continue;
    slot.index = setup.index;
    slot.actions.clear();
    slot.earned = 0;
    return put_row(slot.episode->observation(), observations_, row);
  }
  throw InputError("the task's episodes end before their first action");
}

void Environments::advance(int64_t row, std::span<const float> action) {
  Slot& slot = slots_[row];
  for (const float number : action) slot.actions.push_back(std::clamp(number, -1.F, 1.F));
  slot.ended.reset();
  Episode& episode = *slot.episode;
  episode.step(std::span(slot.actions).last(action.size()));

  const auto reward = float(episode.reward());
  const bool diverged = has_diverged(reward, episode.observation());
  consequences_.rewards[row] = diverged ? -divergence_penalty : reward;
  consequences_.statuses[row] = diverged ? Status::failed : episode.outcome().status;
  slot.earned += consequences_.rewards[row];
  if (!diverged) put_row(episode.observation(), observations_, row);
  copy_rows(observations_, row, consequences_.observations, row, 1);
  if (consequences_.statuses[row] == Status::running) return;
  slot.returns.push_back(slot.earned);
  slot.adviser = nullptr;
  slot.ended = std::move(slot.episode);
  start(row, slot.index + size());
}

const Consequences& Environments::step(std::span<const float> actions) {
  const int64_t width = task_->action_size();
  EYAS_ASSERT(std::ssize(actions) == size() * width);
  parallel_for(size(), [&](int64_t row) { advance(row, actions.subspan(row * width, width)); });
  return consequences_;
}

Array Environments::ask(const Pilot& pilot) {
  const int64_t width = task_->action_size();
  Array actions(Dtype::float32, {size(), width});
  parallel_for(size(), [&](int64_t row) {
    Slot& slot = slots_[row];
    if (!slot.adviser) slot.adviser = pilot.join(*slot.episode);
    const Action action = slot.adviser().action;
    EYAS_ASSERT(std::ssize(action) == width);
    std::ranges::copy(action, actions.data<float>() + row * width);
  });
  return actions;
}

std::vector<double> Environments::take_returns() {
  std::vector<double> returns;
  for (Slot& slot : slots_) {
    std::ranges::copy(std::exchange(slot.returns, {}), std::back_inserter(returns));
  }
  return returns;
}

Arrays Environments::state() const {
  std::vector<int64_t> indices;
  Arrays state;
  for (const Slot& slot : slots_) {
    state["actions." + std::to_string(indices.size())] = Array::of(slot.actions);
    indices.push_back(slot.index);
  }
  state["indices"] = Array::of(indices);
  return state;
}

void Environments::restore(const Arrays& state) {
  const Array indices = stored(state, "indices", {Dtype::int64, {size()}});
  const size_t width = task_->action_size();
  parallel_for(size(), [&](int64_t row) {
    start(row, indices.data<int64_t>()[row]);
    const std::string name = "actions." + std::to_string(row);
    const auto actions = stored(state, name, {Dtype::float32, {any_length}}).to_vector<float>();
    for (size_t first = 0; first + width <= actions.size(); first += width) {
      advance(row, std::span(actions).subspan(first, width));
    }
  });
}

}  // namespace eyas
