#pragma once

#include <Eigen/Core>

#include "eyas/core/array.h"
#include "eyas/core/random.h"

namespace eyas {

/// Maximises a function without its gradient, by the matrix adaptation evolution strategy (Beyer
/// and Sendhoff, 2017): CMA-ES without a decomposition. It starts as a standard normal.
class Evolution {
 public:
  Evolution(Eigen::Index size, Eigen::Index population);

  const Eigen::VectorXd& mean() const { return mean_; }

  /// A column for each point to try.
  Eigen::MatrixXd propose(Random random);

  /// Takes the value of each point that was last proposed. One that is not finite ranks last.
  void adapt(const Eigen::VectorXd& values);

  Arrays state() const;
  void restore(const Arrays& state);

 private:
  Eigen::VectorXd weights_;  ///< Of the better half, by rank.
  Eigen::VectorXd mean_;
  Eigen::MatrixXd shape_;  ///< Takes standard normals to steps from the mean.
  Eigen::VectorXd path_;   ///< A fading sum of the normals that moved the mean.
  Eigen::MatrixXd normals_;
};

}  // namespace eyas
