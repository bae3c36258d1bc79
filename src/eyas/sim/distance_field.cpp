#include "eyas/sim/distance_field.h"

#include <algorithm>

#include "eyas/sim/threads.h"

namespace eyas {
namespace {

constexpr float nothing_near = 1e12F;

/// Felzenszwalb and Huttenlocher's transform of squared distances along a line of cells: the
/// lower envelope of a parabola from each.
class LineTransform {
 public:
  explicit LineTransform(int count) : count_(count), envelope_(count) {}

  void apply(float* line, int64_t stride) {
    int size = 0;
    for (int cell = 0; cell < count_; ++cell) {
      Parabola next{double(cell), line[cell * stride], 0};
      if (next.height >= nothing_near) continue;
      for (; size > 0; --size) {
        const Parabola& last = envelope_[size - 1];
        next.from = (next.at(0) - last.at(0)) / (2 * (next.cell - last.cell));
        if (next.from > last.from) break;
      }
      envelope_[size++] = next;
    }
    for (int cell = 0, lowest = 0; size > 0 && cell < count_; ++cell) {
      while (lowest + 1 < size && envelope_[lowest + 1].from < cell) ++lowest;
      line[cell * stride] = float(envelope_[lowest].at(cell));
    }
  }

 private:
  struct Parabola {
    double cell, height, from;
    double at(double x) const { return (x - cell) * (x - cell) + height; }
  };

  int count_;
  std::vector<Parabola> envelope_;
};

}  // namespace

DistanceField::DistanceField(const VoxelGrid& grid)
    : counts_(grid.counts()), metres_(grid.voxels().size()) {
  std::ranges::transform(grid.voxels(), metres_.begin(),
                         [](Voxel voxel) { return voxel == Voxel::occupied ? 0 : nothing_near; });
  const std::array<int64_t, 3> strides{1, counts_.x(), counts_.x() * counts_.y()};
  for (const int along : {0, 1, 2}) {
    const int inner = along == 0 ? 1 : 0;
    const int outer = along == 2 ? 1 : 2;
    parallel_for(counts_[outer], [&](int64_t plane) {
      LineTransform transform(counts_[along]);
      for (int line = 0; line < counts_[inner]; ++line) {
        transform.apply(&metres_[plane * strides[outer] + line * strides[inner]], strides[along]);
      }
    });
  }
  const auto voxel_m = float(grid.voxel_m());
  for (float& distance : metres_) distance = std::sqrt(distance) * voxel_m;
}

float DistanceField::interpolate(const Eigen::Array3f& position_cells) const {
  const Eigen::Array3f inside = position_cells.max(0).min((counts_ - 1).cast<float>());
  const Eigen::Array3i low = inside.cast<int>();
  const Eigen::Array3f share = inside - low.cast<float>();
  const Eigen::Array3i strides(1, counts_.x(), counts_.x() * counts_.y());
  const Eigen::Array3i step = (counts_ - 1 - low).min(1) * strides;

  const auto mix = [](float a, float b, float t) { return a + t * (b - a); };
  const auto line = [&](const float* at) { return mix(*at, at[step.x()], share.x()); };
  const auto plane = [&](const float* at) { return mix(line(at), line(at + step.y()), share.y()); };
  const float* corner = &metres_[(low * strides).sum()];
  return mix(plane(corner), plane(corner + step.z()), share.z());
}

}  // namespace eyas
