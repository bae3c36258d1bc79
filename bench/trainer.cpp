// Trains the quadrotor's network on a shard, whose rows it takes in the order of ORDER.npz. It
// writes the first weights, and prints the first and the last loss and the samples a second.
// Usage: bench_trainer SHARD.npz ORDER.npz WEIGHTS.npz THREADS

#include "eyas/train/trainer.h"

#include <chrono>
#include <iostream>

#include <fmt/format.h>

#include "eyas/io/npz.h"
#include "eyas/learn/dataset.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/robots/built_in/robots.h"
#include "eyas/sim/threads.h"

int main(int argc, char** argv) try {
  using namespace eyas;
  if (argc != 5) return 2;
  constexpr double learning_rate = 1e-3;
  constexpr int64_t warm_up_steps = 20;
  const int threads = std::stoi(argv[4]);
  const ThreadLimit limit(threads);

  const Registry robots = built_in_robots();
  const Network network = Recipe(robots, Recipe::read("quadrotor", robots)).robot().network();
  Dataset dataset(network.sample_specs());
  dataset.add(argv[1]);
  const Array order = read_npz(argv[2]).at("order");
  const int64_t batch = order.shape().at(1);
  Trainer trainer(network, {}, network.initial_weights({0, Purpose::weights}), parallel_for);
  write_npz(argv[3], trainer.weights());

  std::vector<double> losses;
  auto start = std::chrono::steady_clock::now();
  for (int64_t step = 0; step < order.rows(); ++step) {
    if (step == warm_up_steps) start = std::chrono::steady_clock::now();
    const auto make_part = [&](int part) {
      const int64_t size = batch / threads;
      return dataset.gather({order.data<int64_t>() + step * batch + part * size, size_t(size)});
    };
    losses.push_back(trainer.step(threads, make_part, learning_rate));
  }
  const std::chrono::duration<double> elapsed_s = std::chrono::steady_clock::now() - start;
  std::cout << fmt::format("{} {} {}\n", losses.front(), losses.back(),
                           double((order.rows() - warm_up_steps) * batch) / elapsed_s.count());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
