// Times depth rendering in `forest` on one core, and saves the scene, the poses and the images so
// that the peers can do the same work. Usage: bench_depth FILE.npz

#include <chrono>
#include <iostream>

#include "eyas/io/npz.h"
#include "eyas/robots/quadrotor/worlds/benchmark.h"
#include "eyas/sim/depth_camera.h"
#include "eyas/sim/solid_scene.h"

namespace {

using namespace eyas;

Array pose_array(const std::vector<Isometry3d>& poses) {
  Array array(Dtype::float64, {std::ssize(poses), 4, 4});
  for (size_t i = 0; i < poses.size(); ++i) {
    Eigen::Matrix4d::Map(array.data<double>() + 16 * i) = poses[i].matrix().transpose();
  }
  return array;
}

void measure(const fs::path& out) {
  constexpr int view_count = 200;
  constexpr int repeats = 100;
  Random random(0, Purpose::evaluation);
  const auto site = quadrotor::draw_benchmark("forest", quadrotor::benchmark_route(), random);
  const DepthCamera sensor;
  const Camera camera = sensor.intrinsics();

  std::vector<Isometry3d> views;
  while (views.size() < view_count) {
    const Vector3d position{random.uniform(0, 40), random.symmetric(4), random.uniform(1, 2)};
    const Eigen::Array3d rpy{random.symmetric(0.4), random.symmetric(0.4), random.symmetric(0.5)};
    if (site.scene->clearance(position, 1) < 0.5) continue;
    views.push_back(make_pose(rotation_from_rpy(rpy[0], rpy[1], rpy[2]), position) *
                    sensor.body_from_optical());
  }

  Array depth(Dtype::float32, {view_count, camera.height, camera.width});
  const std::span pixels(depth.data<float>(), depth.size());
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < repeats * view_count; ++i) {
    site.scene->render(camera, views[i % view_count], sensor.range_m,
                       pixels.subspan(i % view_count * camera.pixel_count(), camera.pixel_count()));
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  std::vector<Isometry3d> trunks;
  const auto& solids = dynamic_cast<const SolidScene&>(*site.scene).solids();
  trunks.reserve(solids.size());
  for (const Solid& solid : solids)
    trunks.push_back(make_pose(solid.world_from_solid, solid.centre_world));
  write_npz(out, {{"views", pose_array(views)},
                  {"trunks", pose_array(trunks)},
                  {"depth", depth},
                  {"trunk_size",
                   Array::of<double>({solids[0].half_size_m.x(), 2 * solids[0].half_size_m.z()})}});
  std::cout << repeats * view_count / elapsed.count() << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  measure(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
