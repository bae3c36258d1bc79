#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "eyas/core/array.h"

// An episode whose reward or observation stops being finite has failed, and earns minus
// `divergence_penalty`. What is not finite is never passed on to an update.

namespace eyas {

inline constexpr float divergence_penalty = 10;

inline bool is_finite(const Arrays& observation) {
  return std::ranges::all_of(observation, [](const auto& entry) {
    const Array& array = entry.second;
    return array.dtype() != Dtype::float32 ||
           std::ranges::all_of(std::span(array.data<float>(), array.size()),
                               [](float value) { return std::isfinite(value); });
  });
}

inline bool has_diverged(double reward, const Arrays& observation) {
  return !std::isfinite(float(reward)) || !is_finite(observation);
}

}  // namespace eyas
