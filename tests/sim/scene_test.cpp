#include <limits>

#include "eyas/core/random.h"
#include "eyas/sim/depth_camera.h"
#include "eyas/sim/solid_scene.h"
#include "eyas/sim/voxel_map.h"
#include "support/support.h"

namespace eyas {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
const Vector3d utm(5.1e5, 5.4e6, 0);

Vector3d random_point(Random& random) {
  return utm + Vector3d{random.uniform(0, 8), random.uniform(0, 6), random.uniform(0.2, 3)};
}

Matrix3d random_rotation(Random& random) {
  return rotation_from_rpy(random.symmetric(pi), random.symmetric(1.5), random.symmetric(pi));
}

/// A scene, and the same as a plain list for brute force.
struct Example {
  std::shared_ptr<Scene> scene;
  std::vector<Solid> solids;
  bool has_ground = false;

  double distance(const Vector3d& position) const {
    double nearest = has_ground ? position.z() : infinity;
    for (const Solid& solid : solids) nearest = std::min(nearest, solid.distance(position));
    return nearest;
  }

  /// Marches along the ray by the distance to the nearest thing.
  double depth(const Vector3d& eye, const Vector3d& ray, double range) const {
    for (double depth = 0; depth < range;) {
      const double gap = distance(eye + depth * ray);
      if (gap < 1e-5) return depth;
      depth += gap / ray.norm();
    }
    return infinity;
  }
};

Example solids() {
  Random random(1, Purpose::evaluation);
  Example example{.has_ground = true};
  for (int i = 0; i < 24; ++i) {
    const Vector3d centre = random_point(random);
    const Vector3d size{random.uniform(0.05, 0.5), random.uniform(0.1, 1), random.uniform(0.2, 4)};
    example.solids.push_back(
        i % 2 == 0 ? Solid::box(centre, size, random_rotation(random))
                   : Solid::cylinder(centre, size.x(), size.z(), random_rotation(random)));
  }
  example.scene = std::make_shared<SolidScene>(example.solids, 0);
  return example;
}

Example voxels() {
  Random random(2, Purpose::evaluation);
  VoxelGrid grid(utm, {32, 24, 13}, 0.25, Voxel::free);
  Example example;
  for (int i = 0; i < 40; ++i) {
    const Eigen::Vector3i cell = grid.cell_near(random_point(random));
    for (const Eigen::Vector3i& part :
         {cell, Eigen::Vector3i(cell.x(), cell.y(), std::max(0, cell.z() - 1))}) {
      grid[part] = Voxel::occupied;
      example.solids.push_back(Solid::box(grid.centre_of(part), Vector3d::Constant(0.25)));
    }
  }
  example.scene = std::make_shared<VoxelMap>(grid);
  return example;
}

class Scenes : public testing::TestWithParam<Example (*)()> {
 protected:
  Example example = GetParam()();
  Random random{3, Purpose::evaluation};
};
INSTANTIATE_TEST_SUITE_P(FarFromTheOrigin, Scenes, testing::Values(solids, voxels));

TEST_P(Scenes, DepthAgreesWithRayMarching) {
  const Camera camera = Camera::with_field_of_view(27, 18, radians(100));
  std::vector<float> depth(camera.pixel_count());
  int hits = 0;
  int misses = 0;
  for (int view = 0; view < 12; ++view) {
    const Isometry3d pose = make_pose(random_rotation(random), random_point(random));
    if (example.distance(pose.translation()) < 0.02) continue;
    example.scene->render(camera, pose, 6, depth);
    for (int i = 0; i < camera.pixel_count(); ++i) {
      const Vector3d ray = pose.linear() * camera.unproject({i % 27, i / 27}).homogeneous();
      const double marched = example.depth(pose.translation(), ray, 6);
      hits += int(marched < infinity);
      misses += int(marched != depth[i] && !(std::abs(marched - depth[i]) < 2e-3));
    }
  }
  EXPECT_GT(hits, 100);
  EXPECT_LE(misses, 2) << "only a ray that grazes an edge may differ";
}

TEST_P(Scenes, ClearanceAgreesWithBruteForce) {
  for (int i = 0; i < 2000; ++i) {
    const Vector3d position = random_point(random);
    const double truth = std::min(example.distance(position), 0.8);
    ASSERT_NEAR(example.scene->clearance(position, 0.8), truth, 1e-7);
    ASSERT_LE(example.scene->clearance_bound(position, 0.8), truth + 1e-7);
  }
}

TEST_P(Scenes, BatchClearanceIsWithinAVoxel) {
  std::vector<PointBatch> batches(50);
  for (PointBatch& points : batches) {
    points.centre_world = utm + Vector3d{random.uniform(1, 7), random.uniform(1, 5), 1.5};
    points.radius_m = 0.9;
    for (auto* axis : {&points.x, &points.y, &points.z}) {
      for (float& offset : *axis) offset = float(random.symmetric(0.5));
    }
  }
  example.scene->measure(batches, 1);
  for (const PointBatch& points : batches) {
    for (int i = 0; i < PointBatch::size; ++i) {
      const Vector3d position =
          points.centre_world + Vector3d(points.x[i], points.y[i], points.z[i]);
      ASSERT_NEAR(points.clearance_m[i], std::min(example.distance(position), 1.0),
                  example.has_ground ? 1e-4 : 0.17);
    }
  }
}

TEST_P(Scenes, SweepsAgreeWithDenseSampling) {
  int hits = 0;
  for (int i = 0; i < 150; ++i) {
    const Vector3d from = random_point(random);
    const Vector3d to = from + random.uniform(0, 0.5) * (random_point(random) - from);
    double nearest = infinity;
    for (int step = 0; step <= 500; ++step) {
      nearest = std::min(nearest, example.distance(from + (to - from) * step / 500));
    }
    if (std::abs(nearest - 0.22) < 1e-3) continue;
    ASSERT_EQ(example.scene->sweep_hits(from, to, 0.22), nearest < 0.22);
    hits += int(nearest < 0.22);
  }
  EXPECT_THAT(hits, AllOf(testing::Gt(15), testing::Lt(135)));
}

TEST(Solid, DistancesHaveTheirClosedForms) {
  const Solid post = Solid::cylinder({0, 0, 1}, 0.5, 2);
  EXPECT_DOUBLE_EQ(post.distance({3, 4, 1}), 4.5);
  EXPECT_DOUBLE_EQ(post.distance({3.5, 0, 6}), 5);
  const Solid diamond = Solid::box({0, 0, 0}, {2, 2, 2}, rotation_from_rpy(0, 0, pi / 4));
  EXPECT_NEAR(diamond.distance({3, 0, 0}), 3 - std::sqrt(2), 1e-12);
}

TEST(DepthCamera, HasTheStatedNoiseAndGaps) {
  const SolidScene wall({Solid::box({4.5, 0, 0}, {1, 100, 100})}, -100);
  Random random(1, Purpose::evaluation);
  DepthImage image;
  double squares = 0;
  int readings = 0;
  for (int frame = 0; frame < 20; ++frame) {
    DepthCamera().capture(wall, Isometry3d::Identity(), random, image);
    for (const float depth : image.metres) {
      if (depth == 0) continue;
      squares += (depth - 4) * (depth - 4);
      ++readings;
    }
  }
  EXPECT_NEAR(readings / (20.0 * 64 * 48), 0.95, 0.006);
  EXPECT_NEAR(std::sqrt(squares / readings), 0.005 * 16, 0.002);

  DepthCamera{.range_m = 3, .missing = 0}.capture(wall, Isometry3d::Identity(), random, image);
  EXPECT_THAT(image.metres, testing::Each(infinity));
  DepthCamera{.range_m = 3, .far_is_zero = true}.capture(wall, Isometry3d::Identity(), random,
                                                         image);
  EXPECT_THAT(image.metres, testing::Each(0));
}

TEST(DepthCamera, TakesItsLensFromACameraInfoFile) {
  const Scratch scratch;
  DepthCamera camera{scratch.write("info.yaml",
                                   "image_width: 640\nimage_height: 360\ncamera_matrix:\n"
                                   "  data: [400, 0, 309.5, 0, 420, 179.5, 0, 0, 1]\n")};
  camera.load_calibration();
  const Camera small = camera.intrinsics();
  EXPECT_EQ(small.height, 36);
  EXPECT_NEAR(small.fx, 40, 1e-9);
  EXPECT_NEAR(small.fy, 42, 1e-9);
  EXPECT_NEAR(small.cx, 30.5, 1e-9);

  camera.calibration =
      scratch.write("blank.yaml", "width: 640\nheight: 480\nK: [0,0,0,0,0,0,0,0,0]");
  EXPECT_THAT(refusal([&] { camera.load_calibration(); }), HasSubstr("focal length"));
}

}  // namespace
}  // namespace eyas
