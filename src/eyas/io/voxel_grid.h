#pragma once

#include <cstdint>
#include <vector>

#include "eyas/core/frames.h"

namespace eyas {

/// Unknown space can be flown through, but no start or goal is drawn in it.
enum class Voxel : uint8_t { unknown, free, occupied };

/// A dense box of cubic voxels, aligned with the world's axes.
class VoxelGrid {
 public:
  static constexpr int64_t max_voxels = int64_t{1} << 27;

  /// `counts` is real so that an absurd map cannot overflow. Throws InputError past `max_voxels`.
  VoxelGrid(const Vector3d& corner_world, const Vector3d& counts, double voxel_m, Voxel fill);

  const Eigen::Vector3i& counts() const { return counts_; }
  double voxel_m() const { return voxel_m_; }
  AlignedBox3d box() const { return {corner_, corner_ + counts_.cast<double>() * voxel_m_}; }

  /// Into `voxels()`, where x runs fastest and z slowest.
  int64_t offset_of(const Eigen::Vector3i& cell) const {
    return cell.x() + counts_.x() * (cell.y() + int64_t{counts_.y()} * cell.z());
  }
  bool contains(const Eigen::Vector3i& cell) const {
    return (cell.array() >= 0).all() && (cell.array() < counts_.array()).all();
  }
  Vector3d centre_of(const Eigen::Vector3i& cell) const {
    return corner_ + (cell.cast<double>().array() + 0.5).matrix() * voxel_m_;
  }
  /// The cell that holds `position_world`, or else the nearest one.
  Eigen::Vector3i cell_near(const Vector3d& position_world) const {
    const Eigen::Array3d cell = (position_world - corner_) / voxel_m_;
    return cell.max(0).min(counts_.cast<double>().array() - 1).cast<int>();
  }

  Voxel& operator[](const Eigen::Vector3i& cell) { return voxels_[offset_of(cell)]; }
  Voxel operator[](const Eigen::Vector3i& cell) const { return voxels_[offset_of(cell)]; }
  std::vector<Voxel>& voxels() { return voxels_; }
  const std::vector<Voxel>& voxels() const { return voxels_; }

 private:
  Vector3d corner_;
  Eigen::Vector3i counts_;
  double voxel_m_;
  std::vector<Voxel> voxels_;
};

/// Calls `visit` for each cell from `first` to `last`, both included.
template <class Visit>
void for_each_cell(const Eigen::Vector3i& first, const Eigen::Vector3i& last, const Visit& visit) {
  for (int z = first.z(); z <= last.z(); ++z) {
    for (int y = first.y(); y <= last.y(); ++y) {
      for (int x = first.x(); x <= last.x(); ++x) visit(Eigen::Vector3i(x, y, z));
    }
  }
}

}  // namespace eyas
