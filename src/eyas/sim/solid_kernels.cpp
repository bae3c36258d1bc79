#include "eyas/sim/solid_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "eyas/sim/solid_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace eyas::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Tag>;
using Kind = LocalSolid::Kind;

HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }

/// Narrows [enter, leave] to where a ray is within `half_size` of 0 along one axis.
HWY_INLINE void clip_to_slab(float origin, Floats direction, float half_size, Floats& enter,
                             Floats& leave) {
  const Floats inverse = hn::Div(all(1), direction);
  const Floats low = hn::Mul(all(-half_size - origin), inverse);
  const Floats high = hn::Mul(all(half_size - origin), inverse);
  enter = hn::Max(enter, hn::Min(low, high));
  leave = hn::Min(leave, hn::Max(low, high));
}

/// Narrows [enter, leave] to where a ray is within the cylinder's radius of its axis.
HWY_INLINE void clip_to_tube(const LocalSolid& solid, Floats dx, Floats dy, Floats& enter,
                             Floats& leave) {
  const Floats x = all(solid.origin[0]);
  const Floats y = all(solid.origin[1]);
  const Floats speed2 = hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, all(1e-20F)));
  const Floats approach = hn::Neg(hn::MulAdd(x, dx, hn::Mul(y, dy)));
  const Floats moment = hn::MulSub(x, dy, hn::Mul(y, dx));
  const Floats chord2 =
      hn::MulSub(speed2, all(solid.half_size[0] * solid.half_size[0]), hn::Mul(moment, moment));
  const Floats chord = hn::Sqrt(hn::ZeroIfNegative(chord2));
  const Floats inverse = hn::Div(all(1), speed2);
  enter = hn::Max(enter, hn::Mul(hn::Sub(approach, chord), inverse));
  leave = hn::Min(leave, hn::Mul(hn::Add(approach, chord), inverse));
}

template <Kind kind>
void draw(const LocalSolid& shared, const PixelRect rect, int width, float* HWY_RESTRICT depth) {
  const LocalSolid solid = shared;
  const int lanes = int(hn::Lanes(Tag()));
  for (int column = rect.left; column < rect.right; column += lanes) {
    // Drawing a pixel twice does no harm, so the last vector of a row may overlap.
    const int x = HWY_MIN(column, width - lanes);
    const auto top_ray = [&](int axis) HWY_ATTR {
      return hn::MulAdd(hn::Iota(Tag(), x), all(solid.axes[0][axis]), all(solid.axes[2][axis]));
    };
    const Floats top_x = top_ray(0);
    const Floats top_y = top_ray(1);
    const Floats top_z = top_ray(2);
    for (int y = rect.top; y < rect.bottom; ++y) {
      const Floats dx = hn::MulAdd(all(float(y)), all(solid.axes[1][0]), top_x);
      const Floats dy = hn::MulAdd(all(float(y)), all(solid.axes[1][1]), top_y);
      const Floats dz = hn::MulAdd(all(float(y)), all(solid.axes[1][2]), top_z);
      float* pixels = depth + y * width + x;
      const Floats drawn = hn::LoadU(Tag(), pixels);
      Floats enter = all(0);
      Floats leave = drawn;
      if constexpr (kind == Kind::ground) {
        enter = hn::Div(all(solid.origin[2]), hn::Max(hn::Neg(dz), all(1e-20F)));
      } else if constexpr (kind == Kind::cylinder) {
        clip_to_slab(solid.origin[2], dz, solid.half_size[2], enter, leave);
        clip_to_tube(solid, dx, dy, enter, leave);
      } else {
        clip_to_slab(solid.origin[0], dx, solid.half_size[0], enter, leave);
        clip_to_slab(solid.origin[1], dy, solid.half_size[1], enter, leave);
        clip_to_slab(solid.origin[2], dz, solid.half_size[2], enter, leave);
      }
      hn::StoreU(hn::IfThenElse(hn::Lt(enter, leave), enter, drawn), Tag(), pixels);
    }
  }
}

/// The squared distances to `solid` of a vector of points, which are offsets from `origin`.
template <Kind kind>
HWY_INLINE Floats distances2(const LocalSolid& solid, const std::array<float, 3>& origin,
                             const std::array<const float*, 3>& points, int first) {
  const auto local = [&](int axis) HWY_ATTR {
    Floats sum = all(origin[axis]);
    for (int from = 0; from < 3; ++from) {
      sum = hn::MulAdd(hn::LoadU(Tag(), points[from] + first), all(solid.axes[from][axis]), sum);
    }
    return sum;
  };
  const auto excess2 = [&](Floats offset, int axis) HWY_ATTR {
    const Floats excess = hn::Max(hn::Sub(hn::Abs(offset), all(solid.half_size[axis])), all(0));
    return hn::Mul(excess, excess);
  };
  const Floats x = local(0);
  const Floats y = local(1);
  const Floats across2 = kind == Kind::box ? hn::Add(excess2(x, 0), excess2(y, 1))
                                           : excess2(hn::Sqrt(hn::MulAdd(x, x, hn::Mul(y, y))), 0);
  return hn::Add(across2, excess2(local(2), 2));
}

template <Kind kind>
HWY_FLATTEN void measure(const LocalSolid& shared, const Clusters& clusters) {
  const LocalSolid solid = shared;
  const auto& [x, y, z] = clusters.centres;
  const int lanes = int(hn::Lanes(Tag()));
  uint32_t reached = 0;
  for (int first = 0; first < clusters.count; first += lanes) {
    const Floats reach = hn::LoadU(Tag(), &clusters.reaches[first]);
    const Floats away2 =
        distances2<kind>(solid, solid.origin, {x.data(), y.data(), z.data()}, first);
    std::array<uint8_t, 8> bits;
    hn::StoreMaskBits(Tag(), hn::Lt(away2, hn::Mul(reach, reach)), bits.data());
    reached |= uint32_t{bits[0]} << unsigned(first);
  }
  for (; reached != 0; reached &= reached - 1) {
    const size_t i = hwy::Num0BitsBelowLS1Bit_Nonzero32(reached);
    std::array<float, 3> centre = solid.origin;
    for (int axis = 0; axis < 3; ++axis) {
      centre[axis] +=
          x[i] * solid.axes[0][axis] + y[i] * solid.axes[1][axis] + z[i] * solid.axes[2][axis];
    }
    const std::array<const float*, 3> offsets = clusters.offsets[i];
    float* HWY_RESTRICT distances = clusters.distances[i];
    for (int first = 0, size = clusters.size; first < size; first += lanes) {
      const Floats distance = hn::Sqrt(distances2<kind>(solid, centre, offsets, first));
      hn::StoreU(hn::Min(distance, hn::LoadU(Tag(), distances + first)), Tag(), distances + first);
    }
  }
}

}  // namespace

void draw_any(const LocalSolid& solid, const PixelRect& rect, int width, float* depth) {
  if (solid.kind == Kind::box) draw<Kind::box>(solid, rect, width, depth);
  if (solid.kind == Kind::cylinder) draw<Kind::cylinder>(solid, rect, width, depth);
  if (solid.kind == Kind::ground) draw<Kind::ground>(solid, rect, width, depth);
}

void measure_any(const LocalSolid& solid, const Clusters& clusters) {
  if (solid.kind == Kind::box) measure<Kind::box>(solid, clusters);
  if (solid.kind == Kind::cylinder) measure<Kind::cylinder>(solid, clusters);
}

}  // namespace eyas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eyas {

HWY_EXPORT(draw_any);
HWY_EXPORT(measure_any);

void draw_solid(const LocalSolid& solid, const PixelRect& rect, int width, float* depth) {
  HWY_DYNAMIC_DISPATCH(draw_any)(solid, rect, width, depth);
}

void measure_solid(const LocalSolid& solid, const Clusters& clusters) {
  HWY_DYNAMIC_DISPATCH(measure_any)(solid, clusters);
}

}  // namespace eyas
#endif
