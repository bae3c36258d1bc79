// bench_planning WORLD SPEED EPISODES
// Flies the kinodynamic expert on one thread. Prints a JSON object with the times of its mapping
// and of its planning, in milliseconds.

#include <algorithm>
#include <chrono>
#include <exception>
#include <numeric>

#include <fmt/format.h>

#include "eyas/robots/quadrotor/experts/kinodynamic.h"
#include "eyas/robots/quadrotor/task.h"

namespace {

using namespace eyas;
using namespace eyas::quadrotor;

class Stopwatch {
 public:
  void time(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const auto elapsed = std::chrono::steady_clock::now() - start;
    times_ms_.push_back(std::chrono::duration<double, std::milli>(elapsed).count());
  }

  std::string summary() {
    std::ranges::sort(times_ms_);
    const size_t count = times_ms_.size();
    return fmt::format(R"({{"count": {}, "median": {:.3f}, "mean": {:.3f}, "p99": {:.3f}}})", count,
                       times_ms_.at(count / 2),
                       std::reduce(times_ms_.begin(), times_ms_.end()) / double(count),
                       times_ms_.at(count * 99 / 100));
  }

 private:
  std::vector<double> times_ms_;
};

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  FlightOptions options{.speed_mps = std::stod(arguments.at(1))};
  options.onboard.action = "spline";
  const FlightTask task(options,
                        std::make_shared<World>(arguments[0], "", options.airframe.radius_m));
  Stopwatch mapping;
  Stopwatch planning;
  for (int index = 0; index < std::stoi(arguments.at(2)); ++index) {
    const auto episode = task.start({.index = index});
    Kinodynamic planner(dynamic_cast<const Flight&>(*episode), {}, std::nullopt);
    play(*episode, [&] {
      Label label;
      mapping.time([&] { planner.observe(); });
      planning.time([&] { label.action = planner.plan(); });
      return label;
    });
  }
  fmt::println(R"({{"mapping": {}, "planning": {}}})", mapping.summary(), planning.summary());
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
