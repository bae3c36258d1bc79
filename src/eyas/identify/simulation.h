#pragma once

#include <map>
#include <mutex>

#include "eyas/identify/gp/draw.h"
#include "eyas/identify/model_folder.h"

namespace eyas {

/// One robot that a model's logs leave possible. Draws agree where the logs have been, and scatter
/// elsewhere. With the residual, that is what is drawn, since it was learnt against the fitted
/// parameters. Without it, the parameters are.
class ModelDraw {
 public:
  ModelDraw(std::shared_ptr<const StoredModel> stored, bool with_residual, Random random);

  const Spec& spec() const { return stored_->spec; }

  /// Moves `state` through a window of one step.
  void advance(VectorXd& state, const Window& step) const;

 private:
  std::shared_ptr<const StoredModel> stored_;
  Physics physics_;
  std::vector<FunctionDraw> residual_;
};

/// Draws for episodes. They are costly, so there are `count` for training and as many others for
/// each other purpose, each made when it is first needed. Threads may share this.
class ModelDraws {
 public:
  static constexpr int64_t count = 64;

  ModelDraws(std::shared_ptr<const StoredModel> stored, bool with_residual)
      : stored_(std::move(stored)), with_residual_(with_residual) {}

  std::shared_ptr<const ModelDraw> at(Purpose purpose, int64_t index) const;

 private:
  std::shared_ptr<const StoredModel> stored_;
  bool with_residual_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<Purpose, int64_t>, std::shared_ptr<const ModelDraw>> made_;
};

/// A draw in motion, one step of the model at a time.
class Simulation {
 public:
  /// `inputs_before` have been held for long.
  Simulation(std::shared_ptr<const ModelDraw> draw, VectorXd state, const VectorXd& inputs_before);

  const VectorXd& state() const { return state_; }
  void step(const VectorXd& inputs);

 private:
  std::shared_ptr<const ModelDraw> draw_;
  VectorXd state_;
  Index steps_kept_;
  Flight recent_;  ///< The inputs that may still be acting.
};

}  // namespace eyas
