#include "eyas/learn/evaluate.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "eyas/sim/threads.h"

namespace eyas {

Pilot policy_pilot(const Policy& policy) {
  return {[policy](const Episode& episode) -> Decide {
    return [policy, &episode] { return Label{policy.act(episode.observation())}; };
  }};
}

int64_t Score::successes() const {
  return std::ranges::count(outcomes, Status::succeeded, &Outcome::status);
}

Range Score::interval95() const {
  constexpr double z = 1.959964;
  const auto count = double(outcomes.size());
  const double rate = success_rate();
  const double centre = rate * count + z * z / 2;
  const double half = z * std::sqrt(count * rate * (1 - rate) + z * z / 4);
  return {std::max(0.0, (centre - half) / (count + z * z)),
          std::min(1.0, (centre + half) / (count + z * z))};
}

Json Score::to_json(const Task& task) const {
  Json json{{"episodes", outcomes.size()},
            {"successes", successes()},
            {"success_rate", success_rate()},
            {"success_interval95", {interval95().low, interval95().high}}};
  for (const std::string& figure : task.figure_names()) {
    double sum = 0;
    int count = 0;
    for (const Outcome& outcome : outcomes) {
      const bool counts = outcome.status == Status::succeeded || task.figures_cover_failures();
      if (!counts || !outcome.figures.contains(figure)) continue;
      sum += outcome.figures.at(figure);
      ++count;
    }
    json[figure] = sum / std::max(count, 1);
  }
  for (const std::string& name : task.outcome_names()) {
    json["outcomes"][name] = std::ranges::count(outcomes, name, &Outcome::name);
  }
  if (!task.caveat().empty()) json["caveat"] = task.caveat();
  return json;
}

Score evaluate(const Task& task, const Pilot& pilot, const EpisodeSetup& first, int64_t count,
               const std::function<void(int64_t index, const Episode&)>& finished) {
  Score score{std::vector<Outcome>(count)};
  parallel_for(count, [&](int64_t offset) {
    EpisodeSetup setup = first;
    setup.index += offset;
    setup.observed = pilot.observes;
    const auto episode = task.start(setup);
    play(*episode, pilot.join(*episode));
    score.outcomes[offset] = episode->outcome();
    if (finished) finished(setup.index, *episode);
  });
  return score;
}

}  // namespace eyas
