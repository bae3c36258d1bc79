#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "eyas/core/error.h"
#include "eyas/core/frames.h"

namespace eyas {

/// Indices of points, anticlockwise as seen from outside.
using Triangle = std::array<uint32_t, 3>;

/// 0, 1 or 2 for `x`, `y` or `z`, and otherwise -1.
inline int axis_named(std::string_view name) {
  return name == "x" ? 0 : name == "y" ? 1 : name == "z" ? 2 : -1;
}

/// A mesh or, without triangles, a cloud. Points need not be finite.
struct Geometry {
  static constexpr size_t max_points = 200'000'000;
  static constexpr size_t max_triangles = 30'000'000;

  std::vector<Vector3d> points;
  std::vector<Triangle> triangles;
  std::string up = "z";           ///< By the format's convention.
  bool may_be_optical = false;    ///< It is laid out as a depth camera's image.
  bool single_precision = false;  ///< The reader has rounded it to floats.

  static void check_size(size_t point_count, size_t triangle_count) {
    if (point_count <= max_points && triangle_count <= max_triangles) return;
    throw InputError("over the limit of " + std::to_string(max_points) + " points or " +
                     std::to_string(max_triangles) + " triangles");
  }
};

}  // namespace eyas
