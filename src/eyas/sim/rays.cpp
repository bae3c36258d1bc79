#include "eyas/sim/rays.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace eyas {

// Nodes lie on the corners of pixels, so that each cell between them holds whole pixels.
Rays::Rays(int width, int height, const Lens& lens)
    : width_(width),
      height_(height),
      nodes_across_((width + stride - 1) / stride + 1),
      nodes_(nodes_across_ * ((height + stride - 1) / stride + 1), 3),
      directions_(width * height, 3) {
  for (int node = 0; node < nodes_.rows(); ++node) {
    const int column = node % nodes_across_;
    const int row = node / nodes_across_;
    nodes_.row(node) = lens({stride * column - 0.5, stride * row - 0.5}).cast<float>();
    for (const int before : {column > 0 ? node - 1 : node, row > 0 ? node - nodes_across_ : node}) {
      pixel_rad_ = std::max(pixel_rad_, (nodes_.row(node) - nodes_.row(before)).norm() / stride);
    }
  }

  const auto part = [](int pixel) { return (float(pixel % stride) + 0.5F) / stride; };
  std::vector<float> line((nodes_across_ - 1) * stride);
  for (int axis = 0; axis < 3; ++axis) {
    for (int y = 0; y < height; ++y) {
      const float* above = &nodes_(y / stride * nodes_across_, axis);
      const auto at = [&](int i) {
        return above[i] + part(y) * (above[i + nodes_across_] - above[i]);
      };
      for (int cell = 0; cell + 1 < nodes_across_; ++cell) {
        const float first = at(cell);
        const float rise = at(cell + 1) - first;
        for (int x = 0; x < stride; ++x) line[cell * stride + x] = first + part(x) * rise;
      }
      std::copy_n(line.begin(), width, &directions_(y * width, axis));
    }
  }
}

Rays::Window Rays::window_around(const Eigen::Vector3f& axis, float radius_rad) const {
  // Every pixel is within half a cell's diagonal of a node.
  const float reach_rad = radius_rad + 0.75F * stride * pixel_rad_;
  const float least = std::cos(std::min(reach_rad, std::numbers::pi_v<float>));
  const Eigen::ArrayXf nearness =
      nodes_.col(0) * axis.x() + nodes_.col(1) * axis.y() + nodes_.col(2) * axis.z();
  Window window{width_, height_, 0, 0};
  for (int first = 0, y = 0; first < nodes_.rows(); first += nodes_across_, y += stride) {
    if (nearness.segment(first, nodes_across_).maxCoeff() < least) continue;
    int left = 0;
    int right = nodes_across_ - 1;
    while (nearness[first + left] < least) ++left;
    while (nearness[first + right] < least) --right;
    window = {std::min(window.left, left * stride - stride / 2),
              std::min(window.top, y - stride / 2),
              std::max(window.right, right * stride + stride / 2), y + stride / 2};
  }
  return {std::max(window.left, 0), std::max(window.top, 0), std::min(window.right, width_),
          std::min(window.bottom, height_)};
}

}  // namespace eyas
