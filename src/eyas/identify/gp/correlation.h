#pragma once

#include <cstddef>

namespace eyas {

enum class KernelShape { squared_exponential, matern52 };

/// Points in units of their length scales. Coordinate d of point i is `values[d * stride + i]`.
struct ScaledPoints {
  const double* values;
  size_t count;
  size_t dimensions;
  size_t stride;
};

/// Writes the correlation of `query` with each point. If `slopes` is not null, it receives
/// -2 d(correlation) / d(squared distance).
void correlate(KernelShape shape, const ScaledPoints& points, const double* query,
               double* correlations, double* slopes);

}  // namespace eyas
