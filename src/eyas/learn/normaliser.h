#pragma once

#include <map>
#include <string>

#include <Eigen/Core>

#include "eyas/learn/environments.h"
#include "eyas/learn/network.h"

namespace eyas {

/// The mean and variance of each column of all the rows seen so far.
struct Moments {
  double count = 0;
  Eigen::ArrayXd mean;
  Eigen::ArrayXd variance;

  /// Those of a standard normal, until there are rows.
  explicit Moments(Eigen::Index size)
      : mean(Eigen::ArrayXd::Zero(size)), variance(Eigen::ArrayXd::Ones(size)) {}

  void add(std::span<const float> rows);

  /// Over the standard deviation, but bounded for a column that hardly varies.
  Eigen::ArrayXd gain() const { return variance.max(1e-4).rsqrt(); }
};

/// Brings observations, and the returns that rewards add up to, to about unit size.
///
/// It scales the float inputs that only linear layers read. The scaling can be folded into those
/// layers, so that what comes out of learning is the robot's network and nothing more.
class Normaliser {
 public:
  Normaliser(const Network& network, double discount, int64_t environments);

  void watch_observations(const Arrays& observations);
  void watch_rewards(const Consequences& consequences);

  /// Replaces the arrays that it scales: observations, with `next.` or without, and `reward`.
  Arrays apply(Arrays batch) const;

  /// Weights that do on raw observations what `weights` do on scaled ones.
  Arrays fold(Arrays weights) const;

  Arrays state() const;
  void restore(const Arrays& state);

 private:
  struct Input {
    Moments moments;
    std::vector<std::string> readers;
  };

  double discount_;
  std::map<std::string, Input> inputs_;
  std::vector<float> returns_;  ///< Discounted sums of the rewards so far, by environment.
  Moments of_returns_{1};
};

}  // namespace eyas
