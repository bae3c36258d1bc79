#pragma once

namespace eyas {

/// A closed interval.
struct Range {
  double low = 0;
  double high = 0;

  constexpr bool contains(double value) const { return value >= low && value <= high; }
};

}  // namespace eyas
