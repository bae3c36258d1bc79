#include "eyas/identify/flight.h"

#include <map>

namespace eyas {
namespace {

void add_to(Windows& windows, const Window& window) {
  if (window.steps > 0) windows.push_back(window);
}

/// Holds out the steps from `begin` to `end`, counted through all of `stretches`.
Fold hold_out_span(const Windows& stretches, Index begin, Index end) {
  Fold fold;
  Index passed = 0;
  for (const auto& [flight, first, steps] : stretches) {
    const Index from = std::clamp<Index>(begin - passed, 0, steps);
    const Index to = std::clamp<Index>(end - passed, 0, steps);
    add_to(fold.kept, {flight, first, from});
    add_to(fold.held_out, {flight, first + from, to - from});
    add_to(fold.kept, {flight, first + to, steps - to});
    passed += steps;
  }
  return fold;
}

}  // namespace

Windows whole(const std::vector<Flight>& flights) {
  Windows windows;
  for (const Flight& flight : flights) add_to(windows, {&flight, 0, flight.steps()});
  return windows;
}

Index step_count(const Windows& windows) {
  Index count = 0;
  for (const Window& window : windows) count += window.steps;
  return count;
}

Windows slide(const Windows& stretches, Index steps, Index stride) {
  Windows windows;
  for (const Window& stretch : stretches) {
    for (Index step = 0; step < stretch.steps; step += stride) {
      add_to(windows,
             {stretch.flight, stretch.first + step, std::min(steps, stretch.steps - step)});
    }
  }
  return windows;
}

std::vector<Fold> make_folds(const Windows& stretches, int count) {
  std::map<int, int> rank_of_log;
  for (const Window& stretch : stretches)
    rank_of_log.emplace(stretch.flight->log, rank_of_log.size());
  const Index total = step_count(stretches);

  std::vector<Fold> folds(count);
  for (int k = 0; k < count; ++k) {
    if (rank_of_log.size() < 3) {
      folds[k] = hold_out_span(stretches, total * k / count, total * (k + 1) / count);
      continue;
    }
    for (const Window& stretch : stretches) {
      const bool held_out = rank_of_log[stretch.flight->log] % count == k;
      add_to(held_out ? folds[k].held_out : folds[k].kept, stretch);
    }
  }
  std::erase_if(folds, [](const Fold& fold) { return fold.kept.empty() || fold.held_out.empty(); });
  return folds;
}

}  // namespace eyas
