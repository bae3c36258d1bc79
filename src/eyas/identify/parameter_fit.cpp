#include "eyas/identify/parameter_fit.h"

#include <map>
#include <stdexcept>

#include <ceres/cost_function.h>
#include <ceres/evaluation_callback.h>
#include <ceres/loss_function.h>
#include <ceres/normal_prior.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include "eyas/core/error.h"
#include "eyas/identify/gp/lapack.h"
#include "eyas/identify/quantile.h"
#include "eyas/sim/threads.h"

namespace eyas {
namespace {

/// With more steps than this in all its rollouts, the fit gets slower but no better.
constexpr Index max_rolled_steps = 2400;
constexpr double difference_step = 1e-6;
constexpr double smallest_error = 1e-5;
/// What a rollout that overflows is charged, in typical errors. The robust loss then ignores it.
constexpr double largest_residual = 1e4;

/// The residuals of a set of rollouts and their Jacobians, worked out in parallel whenever Ceres
/// moves. Forward differences cost about what dual numbers would, and need only `Dynamics`.
class Rollouts final : public ceres::EvaluationCallback {
 public:
  struct Rollout {
    Window window;
    VectorXd residuals;
    MatrixXd jacobian;
  };

  Rollouts(const Equations& equations, const ParameterBelief& belief, const Windows& stretches,
           Index horizon_steps, size_t limit)
      : equations_(equations), belief_(belief) {
    const Index stride = std::max<Index>(horizon_steps / 2, 1);
    for (const Window& window : thinned(slide(stretches, horizon_steps, stride), limit)) {
      rollouts_.push_back({window});
    }
    // Rollouts overlap and their errors persist, so each counts as about one observed state.
    const double overlap = double(horizon_steps) / double(stride);
    set_weights(horizon_steps, 1 / std::sqrt(overlap * double(horizon_steps)));
    evaluate(false);
  }

  const std::vector<Rollout>& all() const { return rollouts_; }

  /// Halves the weight of a rollout whose errors are all twice the typical size.
  double outlier_norm() const { return outlier_norm_; }

  void PrepareForEvaluation(bool jacobians, bool moved) override {
    if (moved || (jacobians && !has_jacobians_)) evaluate(jacobians);
  }

  void evaluate(bool jacobians) {
    const Index count = belief_.mean.size();
    const Physics physics = physics_at(belief_.mean);
    std::vector<Physics> nudged;
    for (Index i = 0; jacobians && i < count; ++i) {
      nudged.push_back(physics_at(belief_.mean + difference_step * VectorXd::Unit(count, i)));
    }
    parallel_for(std::ssize(rollouts_), [&](int64_t index) {
      auto& [window, residuals, jacobian] = rollouts_[index];
      const MatrixXd inputs = physics.acting_inputs(window);
      residuals = weighted(errors(physics, window, inputs));
      jacobian.resize(residuals.size(), count);
      for (Index i = 0; i < std::ssize(nudged); ++i) {
        const MatrixXd changed = nudged[i].has_actuators_of(physics)
                                     ? errors(nudged[i], window, inputs)
                                     : errors(nudged[i], window, nudged[i].acting_inputs(window));
        jacobian.col(i) = (weighted(changed) - residuals) / difference_step;
      }
    });
    has_jacobians_ = jacobians;
  }

 private:
  Physics physics_at(const VectorXd& coordinates) const {
    return {equations_, belief_.at(coordinates)};
  }

  /// A column for each step.
  MatrixXd errors(const Physics& physics, const Window& window, const MatrixXd& inputs) const {
    const Flight& flight = *window.flight;
    VectorXd state = window.state(0);
    MatrixXd result(space_.freedoms(), window.steps);
    for (Index step = 0; step < window.steps; ++step) {
      physics.advance(state, flight.during(step, inputs), flight.sample_s);
      result.col(step) = space_.offset(window.state(step + 1), state);
    }
    return result;
  }

  VectorXd weighted(const MatrixXd& errors) const {
    const MatrixXd residuals = errors.cwiseProduct(weights_.leftCols(errors.cols()));
    if (residuals.allFinite() && residuals.norm() < largest_residual) return residuals.reshaped();
    return VectorXd::Constant(residuals.size(), largest_residual);
  }

  /// Divides each degree of freedom at each step by the size that its errors have now.
  void set_weights(Index horizon_steps, double weight) {
    const Physics physics = physics_at(belief_.mean);
    weights_.setZero(space_.freedoms(), horizon_steps);
    std::vector<std::vector<double>> sizes(weights_.size());
    for (const Rollout& rollout : rollouts_) {
      const MatrixXd found = errors(physics, rollout.window, physics.acting_inputs(rollout.window));
      if (!found.allFinite()) continue;
      for (Index i = 0; i < found.size(); ++i) sizes[i].push_back(std::abs(found(i)));
    }
    for (Index i = 0; i < weights_.size(); ++i) {
      if (sizes[i].empty()) continue;
      // Two thirds of normal errors are within one standard deviation.
      weights_(i) = weight / std::max(quantile(sizes[i], 0.68), smallest_error);
    }
    outlier_norm_ = 2 * weight * std::sqrt(double(weights_.size()));
  }

  const StateSpace space_;
  const Equations& equations_;
  const ParameterBelief& belief_;
  std::vector<Rollout> rollouts_;
  MatrixXd weights_;
  double outlier_norm_ = 0;
  bool has_jacobians_ = false;
};

/// Hands Ceres what `Rollouts` has worked out.
class RolloutCost final : public ceres::CostFunction {
 public:
  explicit RolloutCost(const Rollouts::Rollout& rollout) : rollout_(rollout) {
    set_num_residuals(int(rollout.residuals.size()));
    mutable_parameter_block_sizes()->push_back(int(rollout.jacobian.cols()));
  }

  bool Evaluate(const double* const* /*parameters*/, double* residuals,
                double** jacobians) const override {
    VectorXd::Map(residuals, num_residuals()) = rollout_.residuals;
    if (jacobians != nullptr && jacobians[0] != nullptr) {
      ceres::MatrixRef(jacobians[0], num_residuals(), rollout_.jacobian.cols()) = rollout_.jacobian;
    }
    return true;
  }

 private:
  const Rollouts::Rollout& rollout_;
};

/// Moves `belief.mean`, which `rollouts` watches, toward the most probable coordinates.
void minimise(Rollouts& rollouts, ParameterBelief& belief, int max_iterations) {
  const Index count = belief.mean.size();
  if (count == 0) return;
  ceres::Problem::Options problem_options;
  problem_options.evaluation_callback = &rollouts;
  ceres::Problem problem(problem_options);
  double* coordinates = belief.mean.data();
  problem.AddResidualBlock(
      new ceres::NormalPrior(MatrixXd::Identity(count, count), VectorXd::Zero(count)), nullptr,
      coordinates);
  for (const Rollouts::Rollout& rollout : rollouts.all()) {
    problem.AddResidualBlock(new RolloutCost(rollout),
                             new ceres::CauchyLoss(rollouts.outlier_norm()), coordinates);
  }

  ceres::Solver::Options options;
  options.linear_solver_type = ceres::DENSE_NORMAL_CHOLESKY;
  options.max_num_iterations = max_iterations;
  options.function_tolerance = 1e-3;
  options.logging_type = ceres::SILENT;
  ceres::Solver::Summary summary;
  ceres::Solve(options, &problem, &summary);
  if (!summary.IsSolutionUsable()) {
    throw std::runtime_error("the parameter fit failed: " + summary.message);
  }
}

/// Sets the covariance to the inverse of the Gauss-Newton Hessian, plus a sandwich term for how
/// much the flights disagree, since the errors within one flight are far from independent.
void set_uncertainty(Rollouts& rollouts, ParameterBelief& belief) {
  rollouts.evaluate(true);
  const Index count = belief.mean.size();
  const ceres::CauchyLoss loss(rollouts.outlier_norm());
  MatrixXd hessian = MatrixXd::Identity(count, count);
  std::map<const Flight*, VectorXd> gradients;
  for (const auto& [window, residuals, jacobian] : rollouts.all()) {
    double value_and_slopes[3];
    loss.Evaluate(residuals.squaredNorm(), value_and_slopes);
    const double weight = value_and_slopes[1];
    lapack::add_gram(std::sqrt(weight) * jacobian, hessian);
    gradients.try_emplace(window.flight, VectorXd::Zero(count)).first->second +=
        weight * jacobian.transpose() * residuals;
  }
  EYAS_ASSERT(lapack::factorise(hessian));
  MatrixXd covariance = std::move(hessian);
  lapack::invert_factorised(covariance);
  belief.prior_share = covariance.diagonal().cwiseSqrt();

  MatrixXd pulls(count, gradients.size());
  Index next = 0;
  for (const auto& [flight, gradient] : gradients) pulls.col(next++) = gradient;
  lapack::add_gram(lapack::symmetric_product(covariance, pulls).transpose(), covariance);
  EYAS_ASSERT(lapack::factorise(covariance));
  belief.covariance_factor = covariance.triangularView<Eigen::Lower>();
}

}  // namespace

ParameterBelief fit_parameters(const Equations& equations, const std::vector<Parameter>& priors,
                               const Windows& stretches, Index horizon_steps) {
  ParameterBelief belief = ParameterBelief::from_priors(priors);
  const size_t limit = max_rolled_steps / horizon_steps;
  // Single steps find the right basin. Each round weighs errors by what the last one left.
  for (const Index steps : {Index{1}, Index{1}, horizon_steps}) {
    Rollouts rollouts(equations, belief, stretches, steps, limit);
    minimise(rollouts, belief, 10);
  }
  Rollouts rollouts(equations, belief, stretches, horizon_steps, limit);
  minimise(rollouts, belief, 10);
  set_uncertainty(rollouts, belief);
  return belief;
}

std::vector<Parameter> refit_parameters(const Equations& equations, const ParameterBelief& fitted,
                                        const Windows& stretches, Index horizon_steps) {
  ParameterBelief belief = fitted;
  Rollouts rollouts(equations, belief, stretches, horizon_steps, max_rolled_steps / horizon_steps);
  minimise(rollouts, belief, 5);
  return belief.at(belief.mean);
}

}  // namespace eyas
