#pragma once

#include <array>

// The inner loops over solids. They are compiled for several instruction sets, one of which is
// chosen at run time, so they take plain floats and include nothing else that is inlined.

namespace eyas {

/// A solid as seen from the frame of a query.
struct LocalSolid {
  enum class Kind { box, cylinder, ground };  ///< Ground is everything below the solid's z = 0.

  Kind kind;
  std::array<float, 3> half_size;
  std::array<float, 3> origin;               ///< The query's origin, in the solid's frame.
  std::array<std::array<float, 3>, 3> axes;  ///< The query's x, y and z, in the solid's frame.
};

/// Pixels from (left, top) up to but not including (right, bottom).
struct PixelRect {
  int left, top, right, bottom;
};

/// Lowers each depth in `rect` to that of `solid`. The ray of pixel (x, y) leaves the query's
/// origin along (x, y, 1) in its axes. `width` is at least 8.
void draw_solid(const LocalSolid& solid, const PixelRect& rect, int width, float* depth);

/// Clusters of points in a query's frame, and their distances from the nearest solid so far.
struct Clusters {
  static constexpr int capacity = 32;

  int count = 0;
  int size = 0;  ///< Of each, a multiple of 8.
  std::array<std::array<float, capacity>, 3> centres{};
  std::array<float, capacity> reaches{};  ///< A solid further from the centre is passed over.
  std::array<std::array<const float*, 3>, capacity> offsets;  ///< From the centre.
  std::array<float*, capacity> distances;
};

/// Lowers each distance to that from its point to `solid`.
void measure_solid(const LocalSolid& solid, const Clusters& clusters);

}  // namespace eyas
