#pragma once

#include <vector>

#include "eyas/sim/scene.h"
#include "eyas/sim/solid.h"

namespace eyas {

/// Boxes and cylinders above level ground.
class SolidScene final : public Scene {
 public:
  SolidScene(std::vector<Solid> solids, double ground_height_m);

  const std::vector<Solid>& solids() const { return solids_; }
  double ground_height_m() const { return ground_height_m_; }

  void render(const Camera& camera, const Isometry3d& world_from_optical, double range_m,
              std::span<float> depth_m) const override;
  double clearance(const Vector3d& position_world, double limit_m) const override;
  double clearance_bound(const Vector3d& position_world, double limit_m) const override {
    return clearance(position_world, limit_m);
  }
  void measure(std::span<PointBatch> batches, double limit_m) const override;
  Outlines section(double height_m) const override;

 private:
  /// A solid's place in one cell of a horizontal grid.
  struct Entry {
    int solid;
    Eigen::Array2i first_cell;
  };

  Eigen::Array2i cell_near(const Vector3d& position_world) const;

  /// Calls `visit` once for each solid whose bounding box meets `region`.
  template <class Visit>
  void for_each_in(const AlignedBox3d& region, const Visit& visit) const;

  std::vector<Solid> solids_;
  std::vector<AlignedBox3d> boxes_;
  double ground_height_m_;

  Eigen::Array2d grid_corner_;
  Eigen::Array2i grid_counts_;
  double cells_per_m_;
  std::vector<std::vector<Entry>> cells_;
};

}  // namespace eyas
