#pragma once

#include <algorithm>
#include <vector>

namespace eyas {

/// The smallest of `values` that exceeds `share` of them. There must be at least one.
inline double quantile(std::vector<double> values, double share) {
  const size_t rank = std::min(size_t(share * double(values.size())), values.size() - 1);
  std::nth_element(values.begin(), values.begin() + std::ptrdiff_t(rank), values.end());
  return values[rank];
}

}  // namespace eyas
