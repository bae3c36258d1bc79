// Times the onboard code from a depth image to a trajectory, on one core, and prints the median in
// milliseconds. Usage: bench_policy POLICY.onnx IMAGE_WIDTH

#include "eyas/runtime/policy.h"

#include <algorithm>
#include <chrono>
#include <iostream>

#include "eyas/robots/quadrotor/onboard/navigator.h"
#include "eyas/robots/quadrotor/worlds/benchmark.h"
#include "eyas/sim/depth_camera.h"

namespace {

using namespace eyas;
using namespace eyas::quadrotor;

double median_ms(const Policy& policy, int width) {
  constexpr double speed_mps = 3;
  const DepthCamera sensor{.width = width, .height = width * 3 / 4};
  std::vector<double> times_ms;
  for (int world = 0; world < 5; ++world) {
    Random random(0, Purpose::evaluation, world);
    const Site site = draw_benchmark("forest", benchmark_route(), random);
    Odometry odometry{.position_world = site.route.start_world};
    Navigator navigator(OnboardOptions::from(policy.settings()), odometry);
    DepthFrame frame{.camera = sensor.intrinsics()};
    for (int step = 0; step < 180; ++step) {
      // A robot that tracks its trajectory perfectly.
      frame.stamp = odometry.stamp = to_nanoseconds(step / sensor.rate_hz);
      const Motion motion = navigator.setpoint(odometry.stamp).motion;
      odometry.position_world = motion.position;
      odometry.velocity_world = motion.velocity;
      frame.world_from_optical = odometry.pose() * sensor.body_from_optical();
      sensor.capture(*site.scene, odometry.pose(), random, frame.image);

      const auto start = std::chrono::steady_clock::now();
      if (!navigator.update(odometry.stamp, odometry, &frame, {site.route.goal_world, speed_mps}))
        continue;
      navigator.follow(policy.act(navigator.observation()));
      times_ms.push_back(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
              .count());
    }
  }
  std::ranges::sort(times_ms);
  return times_ms.at(times_ms.size() / 2);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  std::cout << median_ms(Policy::load(argv[1]), std::stoi(argv[2])) << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
