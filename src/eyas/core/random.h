#pragma once

#include <cmath>
#include <cstdint>

#include "eyas/core/range.h"

namespace eyas {

/// What random numbers are for. Different purposes never share a stream, so a policy is not
/// scored on a world it was trained on. The values are part of every seed's meaning.
enum class Purpose : uint64_t {
  training = 1,
  validation = 2,
  evaluation = 3,
  weights = 4,
  batches = 5,
  identification = 6,
};

/// A SplitMix64 stream. Unlike <random>'s distributions, it draws the same on every platform.
class Random {
 public:
  Random(uint64_t seed, Purpose purpose, uint64_t index = 0)
      : state_(mix(mix(mix(seed + increment) + uint64_t(purpose)) + index)) {}

  /// An independent stream, which leaves this one as it is.
  Random fork(uint64_t label) const { return Random(mix(state_ ^ mix(label + increment))); }

  uint64_t bits() { return mix(state_ += increment); }

  /// In [0, 1).
  double uniform() { return double(bits() >> 11U) * 0x1.0p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  double uniform(Range range) { return uniform(range.low, range.high); }
  double symmetric(double half_width) { return uniform(-half_width, half_width); }
  double log_uniform(double low, double high) { return low * std::pow(high / low, uniform()); }
  bool chance(double probability) { return uniform() < probability; }

  /// In [0, count).
  uint64_t below(uint64_t count) { return bits() % count; }

  double normal() {
    const double radius = std::sqrt(-2 * std::log1p(-uniform()));
    return radius * std::cos(6.283185307179586 * uniform());
  }

  /// Counts the arrivals of a unit-rate process up to `mean`.
  int poisson(double mean) {
    int count = -1;
    for (double time = 0; time <= mean; ++count) time -= std::log1p(-uniform());
    return count;
  }

 private:
  static constexpr uint64_t increment = 0x9e3779b97f4a7c15;

  explicit Random(uint64_t state) : state_(state) {}

  static constexpr uint64_t mix(uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111eb;
    return value ^ (value >> 31U);
  }

  uint64_t state_;
};

}  // namespace eyas
