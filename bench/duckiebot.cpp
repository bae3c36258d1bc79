// Eyas' side of cases/duckiebot.py, on one core.
//
//   bench_duckiebot frames MAP WIDTH OUT.npz   prints plain and randomised frames a second
//   bench_duckiebot pose POLICY.onnx           prints the median milliseconds from image to command

#include <algorithm>
#include <chrono>
#include <iostream>

#include "eyas/io/npz.h"
#include "eyas/robots/duckiebot/task.h"
#include "eyas/runtime/policy.h"

namespace {

using namespace eyas;
using namespace eyas::duckiebot;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// With gym-duckietown's camera, which has no distortion.
void time_frames(const fs::path& map, int width, const fs::path& out) {
  constexpr int count = 500;
  const int height = width * 3 / 4;
  const double across_rad = 2 * std::atan(std::tan(radians(75) / 2) * 4 / 3);
  const Rig rig{Camera::with_field_of_view(width, height, across_rad),
                ViewOptions{.ahead_m = 0.066, .pitch_deg = 19.15}.reference().body_from_optical};
  const Eye eye(rig, width, height);
  const DriveTask task({.world = map});
  Random random(0, Purpose::evaluation);
  const Scenery plain = Scenery::draw(task.plan({}).town, Style::plain, random);
  eye.see(plain, {}, random);
  std::vector<double> poses;
  std::vector<uint8_t> frames;
  double plain_s = 0;
  double varied_s = 0;
  for (int i = 0; i < count; ++i) {
    const DrivePlan plan = task.plan({.index = i});
    auto start = Clock::now();
    const ColourImage frame = eye.see(plain, plan.start, random);
    plain_s += seconds_since(start);
    start = Clock::now();
    eye.see(Scenery::draw_around(plan.town, plan.start, Style::varied, random), plan.start, random);
    varied_s += seconds_since(start);
    poses.insert(poses.end(),
                 {plan.start.position_m.x(), plan.start.position_m.y(), plan.start.yaw_rad});
    frames.insert(frames.end(), frame.rgb.begin(), frame.rgb.end());
  }
  write_npz(out, {{"poses", Array::of(poses)}, {"frames", Array::of(frames)}});
  std::cout << count / plain_s << ' ' << count / varied_s << '\n';
}

double median_ms(const Policy& policy) {
  const DriveOptions options{.follower = FollowerOptions::from(policy.settings())};
  const DrivePlan plan = DriveTask(options).plan({});
  Random random(0, Purpose::evaluation);
  const Scenery scenery = Scenery::draw(plan.town, Style::varied, random);
  const ColourImage frame = Eye(plan.rig, 640, 480).see(scenery, plan.start, random);
  const View view(options.follower.view, std::nullopt);
  LaneFollower follower(options.follower, options.speed_mps);
  std::vector<double> times_ms;
  for (int i = 0; i < 2000; ++i) {
    const auto start = Clock::now();
    follower.look(to_nanoseconds(i / options.rate_hz), view.cut(frame));
    follower.follow(policy.act(follower.observation()));
    times_ms.push_back(1000 * seconds_since(start));
  }
  std::ranges::sort(times_ms);
  return times_ms[times_ms.size() / 2];
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3 && argc != 5) return 2;
  if (argc == 3) std::cout << median_ms(Policy::load(argv[2])) << '\n';
  if (argc == 5) time_frames(argv[2], std::stoi(argv[3]), argv[4]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
