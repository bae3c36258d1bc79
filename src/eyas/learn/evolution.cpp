#include "eyas/learn/evolution.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "eyas/learn/batches.h"

namespace eyas {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

std::vector<Index> best_first(const VectorXd& values) {
  std::vector<Index> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](Index i) {
    return std::isfinite(values[i]) ? values[i] : std::numeric_limits<double>::lowest();
  });
  return order;
}

}  // namespace

Evolution::Evolution(Index size, Index population)
    : weights_(population / 2),
      mean_(VectorXd::Zero(size)),
      shape_(MatrixXd::Identity(size, size)),
      path_(VectorXd::Zero(size)),
      normals_(size, population) {
  for (Index rank = 0; rank < weights_.size(); ++rank) {
    weights_[rank] = std::log(double(population + 1) / double(2 * rank + 2));
  }
  weights_ /= weights_.sum();
}

MatrixXd Evolution::propose(Random random) {
  for (double& normal : normals_.reshaped()) normal = random.normal();
  return shape_.lazyProduct(normals_).colwise() + mean_;
}

void Evolution::adapt(const VectorXd& values) {
  const auto size = double(mean_.size());
  const double mass = 1 / weights_.squaredNorm();
  const double path_rate = (mass + 2) / (mass + size + 5);
  const double rank_one_rate = 2 / ((size + 1.3) * (size + 1.3) + mass);
  const double rank_many_rate =
      std::min(1 - rank_one_rate, 2 * (mass - 2 + 1 / mass) / ((size + 2) * (size + 2) + mass));

  std::vector<Index> better = best_first(values);
  better.resize(weights_.size());
  const MatrixXd normals = normals_(Eigen::all, better);
  const MatrixXd steps = shape_.lazyProduct(normals) * weights_.asDiagonal();
  mean_ += steps.rowwise().sum();
  path_ = (1 - path_rate) * path_ +
          std::sqrt(mass * path_rate * (2 - path_rate)) * normals.lazyProduct(weights_);

  const VectorXd along_path = shape_.lazyProduct(path_);
  shape_ *= 1 - (rank_one_rate + rank_many_rate) / 2;
  shape_ += rank_one_rate / 2 * along_path.lazyProduct(path_.transpose()) +
            rank_many_rate / 2 * steps.lazyProduct(normals.transpose());
  // A path longer than chance would make it means that steps are too short.
  shape_ *= std::exp(std::min(1.0, path_rate / 2 * (path_.squaredNorm() / size - 1)));
}

Arrays Evolution::state() const {
  const auto flat = [](const auto& matrix) {
    return Array::copy_of({Dtype::float64, {matrix.size()}}, matrix.data());
  };
  return {{"mean", flat(mean_)}, {"shape", flat(shape_)}, {"path", flat(path_)}};
}

void Evolution::restore(const Arrays& state) {
  const auto read = [&](const std::string& name, auto& matrix) {
    const Array flat = stored(state, name, {Dtype::float64, {matrix.size()}});
    std::copy_n(flat.data<double>(), matrix.size(), matrix.data());
  };
  read("mean", mean_);
  read("shape", shape_);
  read("path", path_);
}

}  // namespace eyas
