#include "eyas/learn/collect.h"

#include <algorithm>
#include <cstring>
#include <exception>

#include <Eigen/Core>

#include "eyas/learn/dataset.h"

namespace eyas {
namespace {

constexpr int64_t episodes_per_shard = 1 << 20;
constexpr int max_fruitless_episodes = 200;
constexpr uint64_t strategy_stream = 0x6d6978;

/// The length of the vector of the variances of the learners' actions.
float doubt_of(const std::vector<Decide>& learners) {
  Eigen::ArrayXXf actions;
  for (size_t i = 0; i < learners.size(); ++i) {
    const Action action = learners[i]().action;
    actions.resize(std::ssize(action), std::ssize(learners));
    actions.col(i) = Eigen::ArrayXf::Map(action.data(), std::ssize(action));
  }
  return (actions.colwise() - actions.rowwise().mean()).square().rowwise().mean().matrix().norm();
}

/// Leaves in `failure` whatever ends the episode early, and returns the steps before it.
Steps play_episode(const Task& task, const Crew& crew, const EpisodeSetup& setup,
                   std::exception_ptr& failure) {
  const auto episode = task.start(setup);
  const Decide expert = crew.expert.join(*episode);
  std::vector<Decide> learners;
  learners.reserve(crew.learners.size());
  for (const Pilot& learner : crew.learners) learners.push_back(learner.join(*episode));
  Random random = setup.random().fork(strategy_stream);

  const auto standing = [&] {
    return crew.strategy->needs_standing() ? episode->standing() : Standing();
  };

  Steps steps;
  size_t decided = 0;
  const auto decide = [&] {
    const bool learner_had_it = !steps.empty() && !steps.back().expert_flew;
    Step& step = steps.emplace_back(Step{.label = expert(),
                                         .before = standing(),
                                         .episode = setup.index,
                                         .index = int32_t(steps.size())});
    for (const auto& [name, array] : episode->observation()) step.observation[name] = array.clone();
    crew.strategy->teach(step, random);
    if (!learners.empty()) {
      step.learner_action = learners[0]().action;
      step.expert_flew = crew.strategy->expert_flies(steps, random);
    }
    if (step.expert_flew && learner_had_it && learners.size() > 1) step.doubt = doubt_of(learners);
    ++decided;
    return Label{step.expert_flew ? step.label.action : step.learner_action};
  };
  try {
    play(*episode, decide);
  } catch (...) {
    failure = std::current_exception();
    steps.resize(decided);
  }

  const int64_t count = std::ssize(steps);
  for (int64_t i = count - 1; i >= 0; --i) {
    steps[i].after = i + 1 < count ? steps[i + 1].before : standing();
    if (crew.label_delay_steps > 0)
      steps[i].label = steps[std::max<int64_t>(0, i - crew.label_delay_steps)].label;
  }
  return steps;
}

/// One row for each step. `example` gives the shapes, so that there may be no steps.
Arrays to_arrays(const Steps& steps, const Step& example) {
  Arrays arrays{{"format", Array::of<int32_t>({shard_format})}};
  const auto add = [&](const std::string& name, const ArraySpec& spec, const auto& row_of) {
    std::byte* out =
        (arrays[name] = Array(spec.dtype, with_rows(std::ssize(steps), spec.shape))).bytes();
    for (const Step& step : steps) {
      std::memcpy(out, row_of(step), spec.byte_count());
      out += spec.byte_count();
    }
  };
  for (const auto& [name, array] : example.observation) {
    add(name, array.spec(), [&](const Step& step) { return step.observation.at(name).bytes(); });
  }
  const int64_t size = std::ssize(example.label.action);
  add("action", {Dtype::float32, {size}},
      [](const Step& step) { return step.label.action.data(); });
  if (const int64_t count = std::ssize(example.label.costs); count > 0) {
    add("candidates", {Dtype::float32, {count, size}},
        [](const Step& step) { return step.label.candidates.data(); });
    add("costs", {Dtype::float32, {count}},
        [](const Step& step) { return step.label.costs.data(); });
  }
  add("episode", {Dtype::int64, {}}, [](const Step& step) { return &step.episode; });
  add("step", {Dtype::int32, {}}, [](const Step& step) { return &step.index; });
  add("expert_flew", {Dtype::uint8, {}}, [](const Step& step) { return &step.expert_flew; });
  add("verdict", {Dtype::uint8, {}}, [](const Step& step) { return &step.verdict; });
  add("doubt", {Dtype::float32, {}}, [](const Step& step) { return &step.doubt; });
  return arrays;
}

}  // namespace

Arrays collect_shard(const Task& task, const Crew& crew, const ShardSetup& setup,
                     const std::function<void(const Arrays&)>& rescue) {
  Steps shard;
  Step example;
  int64_t labels = 0;
  int64_t dropped = 0;
  int fruitless = 0;
  std::exception_ptr failure;
  for (int64_t index = std::max(setup.first_episode, setup.index * episodes_per_shard);
       !failure && labels < setup.labels && fruitless++ < max_fruitless_episodes; ++index) {
    Steps steps = play_episode(
        task, crew,
        {.seed = setup.seed, .purpose = setup.purpose, .index = index, .traced = crew.traced},
        failure);
    if (!steps.empty()) example = steps.front();
    crew.strategy->select(steps);
    dropped += std::erase_if(steps, [](const Step& step) { return step.label.dropped; });
    for (Step& step : steps) {
      if (labels == setup.labels) break;
      if (step.verdict == Verdict::label) {
        ++labels;
        fruitless = 0;
      }
      shard.push_back(std::move(step));
    }
  }
  crew.strategy->reconcile(shard);
  if (failure) {
    if (rescue && !shard.empty()) rescue(to_arrays(shard, example));
    std::rethrow_exception(failure);
  }
  if (example.observation.empty()) {
    throw InputError("episodes end before their first step, so there is nothing to learn from");
  }
  Arrays arrays = to_arrays(shard, example);
  if (dropped > 0) arrays["dropped"] = Array::of<int64_t>({dropped});
  return arrays;
}

}  // namespace eyas
