#include <octomap/OcTree.h>

#include "eyas/core/random.h"
#include "eyas/io/maps/map.h"
#include "support/support.h"

namespace eyas {
namespace {

void expect_same(const octomap::OcTree& tree, const VoxelGrid& grid) {
  Vector3d corner;
  tree.getMetricMin(corner.x(), corner.y(), corner.z());
  EXPECT_LT((grid.box().min() - corner).norm(), 1e-5);
  int64_t differences = 0;
  for_each_cell({0, 0, 0}, grid.counts().array() - 1, [&](const Eigen::Vector3i& cell) {
    const Vector3d centre = grid.centre_of(cell);
    const octomap::OcTreeNode* node = tree.search(centre.x(), centre.y(), centre.z());
    Voxel expected = Voxel::unknown;
    if (node != nullptr) expected = tree.isNodeOccupied(node) ? Voxel::occupied : Voxel::free;
    differences += int(grid[cell] != expected);
  });
  EXPECT_EQ(differences, 0);
}

octomap::OcTree random_tree() {
  octomap::OcTree tree(0.2);
  Random random(1, Purpose::evaluation);
  for (int i = 0; i < 20000; ++i) {
    const double x = random.uniform(-3, 1);
    tree.updateNode(x, random.uniform(5, 7), random.uniform(-1, 1), x > -1 || random.chance(0.2));
  }
  return tree;
}

TEST(Octomap, AgreesWithTheLibraryThatWroteIt) {
  const Scratch scratch;
  octomap::OcTree tree = random_tree();
  tree.write(scratch / "map.ot");
  tree.writeBinary(scratch / "map.bt");
  expect_same(tree, read_map(scratch / "map.ot"));
  expect_same(tree, read_map(scratch / "map.bt"));
}

TEST(Octomap, ReadsARealScan) {
  SKIP_WITHOUT_SHARED_DATA();
  const fs::path path = shared_data("maps/octomap/geb079.bt");
  expect_same(octomap::OcTree(path.string()), read_map(path));
}

TEST(Octomap, RefusesWhatIsCutShortEndlessOrVast) {
  const Scratch scratch;
  const std::string header = "# Octomap OcTree binary file\nid OcTree\nsize 9\nres 0.1\ndata\n";
  const auto refusal_of = [&](const std::string& tree) {
    return refusal([&] { read_map(scratch.write("map.bt", header + tree)); });
  };
  EXPECT_THAT(refusal_of("\xff\xff"), AllOf(HasSubstr("map.bt"), HasSubstr("cut short")));
  EXPECT_THAT(refusal_of(std::string(1000, '\xff')), HasSubstr("deeper than 16"));
  EXPECT_THAT(refusal_of("\xaa\xaa"), HasSubstr("over the limit"));
}

}  // namespace
}  // namespace eyas
