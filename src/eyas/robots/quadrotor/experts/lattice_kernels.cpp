#include "eyas/robots/quadrotor/experts/lattice_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "eyas/robots/quadrotor/experts/lattice_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace eyas::quadrotor::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Tag>;

HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Floats load(const float* values) { return hn::LoadU(Tag(), values); }

void blend_lanes(float first_share, const float* first, float second_share, const float* second,
                 int count, float* HWY_RESTRICT blended) {
  for (int i = 0; i < count; i += int(hn::Lanes(Tag()))) {
    const Floats rest = hn::Mul(all(second_share), load(second + i));
    hn::StoreU(hn::MulAdd(all(first_share), load(first + i), rest), Tag(), blended + i);
  }
}

bool pay_lanes(const Hazard& hazard, const FencedPoints& points, const float* clearances_m,
               int count, float* HWY_RESTRICT touched, float* HWY_RESTRICT costs) {
  const Floats per_margin = all(1 / hazard.margin_m);
  const Floats per_touch = all(1 / hazard.touch_m);
  Floats least_touched = all(1);
  for (int i = 0; i < count; i += int(hn::Lanes(Tag()))) {
    Floats gap_m = hn::Sub(load(clearances_m + i), all(hazard.radius_m));
    for (int axis = 0; axis < 3; ++axis) {
      const Floats at = load(points.axes[axis] + i);
      gap_m = hn::Min(
          gap_m, hn::Min(hn::Sub(at, all(points.low[axis])), hn::Sub(all(points.high[axis]), at)));
    }
    gap_m = hn::ZeroIfNegative(gap_m);
    const Floats nearness = hn::NegMulAdd(gap_m, per_margin, all(1));
    const Floats before = load(touched + i);
    const Floats now = hn::Max(hn::NegMulAdd(gap_m, per_touch, all(1)), before);
    const Floats cost =
        hn::MulAdd(all(hazard.nearness_weight), hn::Mul(nearness, nearness), load(costs + i));
    hn::StoreU(hn::MulAdd(all(hazard.collision_weight), hn::Sub(now, before), cost), Tag(),
               costs + i);
    hn::StoreU(now, Tag(), touched + i);
    least_touched = hn::Min(least_touched, now);
  }
  return hn::AllTrue(Tag(), hn::Ge(least_touched, all(1)));
}

}  // namespace eyas::quadrotor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eyas::quadrotor {

HWY_EXPORT(blend_lanes);
HWY_EXPORT(pay_lanes);

void blend(float first_share, const float* first, float second_share, const float* second,
           int count, float* blended) {
  HWY_DYNAMIC_DISPATCH(blend_lanes)(first_share, first, second_share, second, count, blended);
}

bool pay_for_hazard(const Hazard& hazard, const FencedPoints& points, const float* clearances_m,
                    int count, float* touched, float* costs) {
  return HWY_DYNAMIC_DISPATCH(pay_lanes)(hazard, points, clearances_m, count, touched, costs);
}

}  // namespace eyas::quadrotor
#endif
