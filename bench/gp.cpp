// Times the Gaussian process on the problem in an npz file, and prints times and results as JSON.

#include <algorithm>
#include <chrono>
#include <iostream>

#include <nlohmann/json.hpp>

#include "eyas/identify/gp/gaussian_process.h"
#include "eyas/identify/gp/likelihood.h"
#include "eyas/io/json.h"
#include "eyas/io/npz.h"

namespace eyas {
namespace {

constexpr int repeats = 2;

template <class Work>
double best_seconds(const Work& work) {
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int i = 0; i < repeats; ++i) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count();
}

/// A column for each row of `array`.
MatrixXd columns_of(const Array& array) {
  return MatrixXd::Map(array.data<double>(), array.size() / array.rows(), array.rows());
}

Json measure(const Arrays& problem) {
  const MatrixXd points = columns_of(problem.at("points")).transpose();
  const MatrixXd queries = columns_of(problem.at("queries"));
  const VectorXd targets = columns_of(problem.at("targets")).transpose();
  const VectorXd logarithms = columns_of(problem.at("logarithms")).transpose();
  const Kernel kernel = Kernel::from_logarithms(KernelShape::squared_exponential, logarithms);

  Json result;
  MarginalLikelihood likelihood(points, targets);
  MarginalLikelihood::Value value;
  result["likelihood_s"] = best_seconds(
      [&] { value = likelihood.evaluate(kernel).value_or(MarginalLikelihood::Value{}); });
  result["likelihood"] = value.logarithm;
  result["gradient"] = std::vector(value.gradient.begin(), value.gradient.end());

  const GaussianProcess process = Observations(kernel, points, targets, points.rows()).posterior();
  std::vector<double> means(queries.cols());
  const double all_means_s = best_seconds([&] {
    for (Index i = 0; i < queries.cols(); ++i) means[i] = process.mean(queries.col(i));
  });
  result["mean_s"] = all_means_s / double(queries.cols());
  result["means"] = means;
  return result;
}

}  // namespace
}  // namespace eyas

// NOLINTNEXTLINE(bugprone-exception-escape): the case's script shows any failure.
int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::cout << eyas::format_json(eyas::measure(eyas::read_npz(argv[1])));
}
