// Times the policy's node from the bytes of a 640 x 480 depth message to its new trajectory, and
// prints the 99th percentile in milliseconds. With `ros`, the node is another process, which is
// already running, and the time includes the ways there and back.
// Usage: bench_node POLICY.onnx 16UC1|32FC1 [ros]

#include <chrono>
#include <iostream>
#include <thread>

#include "eyas/bus/tape.h"
#include "eyas/io/bridge.h"
#include "eyas/robots/quadrotor/onboard/node/policy_node.h"
#include "eyas/robots/quadrotor/ros/sensor_topics.h"
#include "eyas/robots/quadrotor/worlds/benchmark.h"
#include "eyas/sim/depth_camera.h"

namespace {

using namespace eyas;
using namespace eyas::quadrotor;

Nanoseconds now() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

/// The robot is carried through a forest. Messages are made on a tape, so that only the sending
/// and the answering are timed.
double slow_time_ms(Bus& bus, bool millimetres) {
  constexpr int warm_up = 100;
  constexpr int frames = 1000;
  const DepthCamera camera{.width = 640, .height = 480, .fov_deg = 87};
  Random random(0, Purpose::evaluation);
  const Site site = draw_benchmark("forest", benchmark_route(), random);
  Tape made(bus.wire());
  const SensorTopics sensors(made, {}, millimetres);
  const auto goal = made.publisher<msg::PoseStamped>("goal");
  Nanoseconds sent = 0, answered = 0, stamp = 0;
  for (const Topic& topic : made.topics()) {
    made.subscribe(topic, [&, depth = topic.name == Senses().depth,
                           send = bus.advertise(topic)](std::string_view bytes) {
      if (depth) sent = now();
      send(bytes);
    });
  }
  std::string status;
  bus.on<msg::String>("eyas/status", Delivery::latched,
                      [&](const msg::String& text) { status = text.data; });
  bus.on<msg::Path>("eyas/plan", Delivery::reliable, [&](const msg::Path& plan) {
    if (plan.header.stamp == stamp && answered < sent) answered = now();
  });

  std::vector<double> times_ms;
  const Nanoseconds start = now();
  for (int i = 0; std::ssize(times_ms) < frames; ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
    stamp = now();
    const Odometry odometry{stamp, {to_seconds(stamp - start), 0, 1.5}, Vector3d::UnitX()};
    DepthFrame frame{stamp, {}, camera.intrinsics()};
    camera.capture(*site.scene, odometry.pose(), random, frame.image);
    sensors.publish(odometry);
    goal(goal_message(stamp, site.route.goal_world));
    made.poll(0);
    bus.poll(0.001);
    sensors.publish(frame);
    made.poll(0);
    while (answered < sent && to_seconds(now() - sent) < 0.1) bus.poll(0.01);
    if (i < warm_up) continue;
    if (answered < sent || status.starts_with("holding"))
      throw std::runtime_error("the node is not flying: " + status);
    times_ms.push_back(1e3 * to_seconds(answered - sent));
  }
  std::ranges::sort(times_ms);
  return times_ms[frames * 99 / 100];
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) return 2;
  const bool millimetres = std::string(argv[2]) == "16UC1";
  if (argc > 3) {
    std::cout << slow_time_ms(*connect_to_ros(1, {}, {}, say_nothing), millimetres) << '\n';
    return 0;
  }
  Tape tape(Wire::ros1);
  const PolicyNode node(Policy::load(argv[1]), {.fence = benchmark_bounds()}, tape, now);
  std::cout << slow_time_ms(tape, millimetres) << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
