#pragma once

#include <algorithm>
#include <string>

#include "eyas/core/random.h"

namespace eyas {

/// `bytes` with a few runs overwritten by noise, zeros, ones or nines, and sometimes cut short.
inline std::string mutated(std::string bytes, uint64_t index) {
  Random random(0, Purpose::evaluation, index);
  for (uint64_t edits = 1 + random.below(3); edits > 0; --edits) {
    const size_t at = random.below(bytes.size());
    const char fills[]{char(random.bits()), '\0', '\xFF', '9'};
    const size_t length = std::min<size_t>(1 + random.below(4), bytes.size() - at);
    bytes.replace(at, length, length, fills[random.below(4)]);
  }
  if (random.chance(0.2)) bytes.resize(random.below(bytes.size()));
  return bytes;
}

}  // namespace eyas
