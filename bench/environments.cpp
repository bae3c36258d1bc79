// Steps quadrotors straight ahead, and prints the steps a second and the sum of their rewards.
// Usage: bench_environments ENVIRONMENTS STEPS THREADS

#include "eyas/learn/environments.h"

#include <chrono>
#include <iostream>
#include <numeric>

#include <fmt/format.h>

#include "eyas/robots/quadrotor/quadrotor.h"
#include "eyas/sim/threads.h"

int main(int argc, char** argv) try {
  using namespace eyas;
  if (argc != 4) return 2;
  const int count = std::stoi(argv[1]);
  const int steps = std::stoi(argv[2]);
  const ThreadLimit limit(std::stoi(argv[3]));

  const auto robot = quadrotor::make_robot();
  robot->prepare();
  Environments environments(robot->task(), {.purpose = Purpose::training}, count);
  const std::vector<float> actions(count * robot->task()->action_size());
  double earned = 0;
  const auto start = std::chrono::steady_clock::now();
  for (int step = 0; step < steps; ++step) {
    const std::vector<float>& rewards = environments.step(actions).rewards;
    earned = std::accumulate(rewards.begin(), rewards.end(), earned);
  }
  const std::chrono::duration<double> elapsed_s = std::chrono::steady_clock::now() - start;
  std::cout << fmt::format("{} {}\n", count * steps / elapsed_s.count(), earned);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
