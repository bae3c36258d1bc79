#include "eyas/learn/agent.h"

#include <algorithm>

#include "eyas/learn/batches.h"
#include "eyas/sim/threads.h"

namespace eyas {

Agent::Agent(LearnerSetup setup, std::shared_ptr<const ActorCritic> networks, int environments)
    : setup_(std::move(setup)),
      networks_(std::move(networks)),
      environments_(setup_.task, {setup_.seed, Purpose::training}, environments),
      normaliser_(setup_.network, options().discount, environments) {}

Experience Agent::play() {
  Experience experience;
  for (const auto& [name, array] : environments_.observations()) experience[name] = array.clone();
  // Trained weights expect the observations as they are.
  if (options().normalise && !setup_.pretrained) normaliser_.watch_observations(experience);
  experience.merge(networks_->act(normaliser_.apply(experience), random(0)));

  const Array& actions = experience.at("action");
  const Consequences& after = environments_.step({actions.data<float>(), size_t(actions.size())});
  if (options().normalise) normaliser_.watch_rewards(after);
  steps_played_ += environments_.size();

  std::vector<float> alive;
  std::vector<float> ended;
  for (const Status status : after.statuses) {
    alive.push_back(float(status == Status::running || status == Status::timed_out));
    ended.push_back(float(status != Status::running));
  }
  experience.merge(with_prefix("next.", after.observations));
  experience["reward"] = Array::of(after.rewards);
  experience["alive"] = Array::of(alive);
  experience["ended"] = Array::of(ended);
  return experience;
}

Experience Agent::make_memory(int64_t rows) const {
  ArraySpecs specs{{"action", {Dtype::float32, {setup_.task->action_size()}}}};
  for (const char* name : {"choice", "reward", "alive", "ended"}) specs[name] = {};
  for (const auto& [name, spec] : setup_.task->observation_specs()) {
    specs[name] = specs["next." + name] = spec;
  }
  int64_t bytes = 0;
  for (const auto& [name, spec] : specs) bytes += rows * int64_t(spec.byte_count());
  if (bytes > max_memory_bytes) {
    throw InputError(std::to_string(rows) + " remembered steps would take " +
                     std::to_string(bytes >> 30) + " GiB, which is past the limit of " +
                     std::to_string(max_memory_bytes >> 30));
  }
  return zeros(specs, rows);
}

Random Agent::random(uint64_t use) const {
  return Random(setup_.seed, Purpose::batches, steps_played_).fork(use);
}

Parts Agent::gather_parts(const Experience& memory, std::span<const int64_t> rows) {
  constexpr size_t smallest_part = 64;
  const size_t count = std::clamp<size_t>(rows.size() / smallest_part, 1, thread_count());
  Parts parts;
  for (size_t i = 0; i < count; ++i) {
    const size_t first = rows.size() * i / count;
    parts.push_back(
        gather_rows(memory, rows.subspan(first, rows.size() * (i + 1) / count - first)));
  }
  return parts;
}

Arrays Agent::state() const {
  Arrays state = with_prefix("environments.", environments_.state());
  state.merge(with_prefix("normaliser.", normaliser_.state()));
  state.merge(with_prefix(networks_prefix, networks_->state()));
  state["steps_played"] = Array::of<int64_t>({steps_played_});
  return state;
}

void Agent::restore(const Arrays& state) {
  steps_played_ = *stored(state, "steps_played", {Dtype::int64, {1}}).data<int64_t>();
  if (steps_played_ < 0 || steps_played_ % environments_.size() != 0) {
    throw InputError("the checkpoint's count of steps does not fit the recipe");
  }
  environments_.restore(under_prefix("environments.", state));
  normaliser_.restore(under_prefix("normaliser.", state));
}

}  // namespace eyas
