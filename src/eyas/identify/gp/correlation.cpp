#include "eyas/identify/gp/correlation.h"

// Highway compiles this file once for each instruction set, and picks one when it runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "eyas/identify/gp/correlation.cpp"
#include <hwy/foreach_target.h>
// clang-format off
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace eyas::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<double>;
using Lanes = hn::Vec<Tag>;

/// exp(-x), held above the denormal numbers that would slow a factorisation down.
HWY_INLINE Lanes decay(Lanes x) { return hn::Exp(Tag(), hn::Neg(hn::Min(x, hn::Set(Tag(), 100)))); }

/// Handles the `count` points from `first`, which are at most one vector's worth.
HWY_INLINE void correlate_lanes(KernelShape shape, const ScaledPoints& points, const double* query,
                                size_t first, size_t count, double* correlations, double* slopes) {
  const Tag tag;
  Lanes squared = hn::Zero(tag);
  for (size_t d = 0; d < points.dimensions; ++d) {
    const Lanes coordinate = hn::LoadN(tag, points.values + d * points.stride + first, count);
    const Lanes offset = hn::Sub(coordinate, hn::Set(tag, query[d]));
    squared = hn::MulAdd(offset, offset, squared);
  }
  Lanes correlation;
  Lanes slope;
  if (shape == KernelShape::squared_exponential) {
    correlation = slope = decay(hn::Mul(squared, hn::Set(tag, 0.5)));
  } else {
    const Lanes distance = hn::Sqrt(hn::Mul(squared, hn::Set(tag, 5)));
    const Lanes tail = decay(distance);
    const Lanes linear = hn::MulAdd(distance, tail, tail);
    const Lanes five_thirds = hn::Set(tag, 5.0 / 3);
    correlation = hn::MulAdd(hn::Mul(squared, five_thirds), tail, linear);
    slope = hn::Mul(linear, five_thirds);
  }
  hn::StoreN(correlation, tag, correlations + first, count);
  if (slopes != nullptr) hn::StoreN(slope, tag, slopes + first, count);
}

void correlate_all(KernelShape shape, const ScaledPoints& points, const double* query,
                   double* correlations, double* slopes) {
  const size_t lanes = hn::Lanes(Tag());
  size_t first = 0;
  for (; first + lanes <= points.count; first += lanes) {
    correlate_lanes(shape, points, query, first, lanes, correlations, slopes);
  }
  correlate_lanes(shape, points, query, first, points.count - first, correlations, slopes);
}

}  // namespace
}  // namespace eyas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eyas {

HWY_EXPORT(correlate_all);

void correlate(KernelShape shape, const ScaledPoints& points, const double* query,
               double* correlations, double* slopes) {
  HWY_DYNAMIC_DISPATCH(correlate_all)(shape, points, query, correlations, slopes);
}

}  // namespace eyas
#endif
