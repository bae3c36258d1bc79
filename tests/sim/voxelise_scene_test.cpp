#include "eyas/sim/voxelise_scene.h"

#include "eyas/sim/solid_scene.h"
#include "support/support.h"

namespace eyas {
namespace {

TEST(VoxeliseScene, OccupiesWhatTouchesASolidHoweverThin) {
  const SolidScene scene({Solid::cylinder({1, 1, 1}, 0.001, 4),
                          Solid::box({3, 1, 1}, {1, 0.5, 0.7}, rotation_from_rpy(0.3, 0.2, 1))},
                         0);
  const VoxelGrid grid = voxelise_scene(scene, {Vector3d(0, 0, -0.2), Vector3d(4.1, 2, 2)}, 0.1);
  EXPECT_EQ(grid.counts(), Eigen::Vector3i(41, 20, 22));
  EXPECT_EQ(grid[grid.cell_near({1, 1, 1.5})], Voxel::occupied);
  for_each_cell({0, 0, 0}, grid.counts().array() - 1, [&](const Eigen::Vector3i& cell) {
    const double clearance_m = scene.clearance(grid.centre_of(cell), 1);
    if (clearance_m < 0.05) {
      EXPECT_EQ(grid[cell], Voxel::occupied);
    }
    if (clearance_m > 0.087) {
      EXPECT_EQ(grid[cell], Voxel::free);
    }
  });
}

}  // namespace
}  // namespace eyas
