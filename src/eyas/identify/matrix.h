#pragma once

#include <Eigen/Core>

namespace eyas {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

using MatrixView = Eigen::Ref<const MatrixXd>;
using VectorView = Eigen::Ref<const VectorXd>;

}  // namespace eyas
