#include "eyas/identify/simulation.h"

namespace eyas {
namespace {

constexpr Index samples_per_step = 6;

/// No delay and lag together are felt for longer.
constexpr double memory_s = 1.5;

}  // namespace

ModelDraw::ModelDraw(std::shared_ptr<const StoredModel> stored, bool with_residual, Random random)
    : stored_(std::move(stored)),
      physics_(stored_->has_physics && !with_residual
                   ? Physics(*spec().equations, stored_->belief.draw(random))
                   : stored_->model.physics) {
  const Model& model = stored_->model;
  if (!with_residual || !model.residual) return;
  for (const GaussianProcess& process : model.residual->processes) {
    residual_.emplace_back(process, model.trust, random);
  }
}

void ModelDraw::advance(VectorXd& state, const Window& step) const {
  const Model& model = stored_->model;
  const MatrixXd acting = physics_.acting_inputs(step);
  if (residual_.empty() || !model.residual)
    return physics_.advance(state, acting, step.flight->sample_s);

  const Scaling& scaling = model.residual->scaling;
  const VectorXd point =
      scaling.points(step_features(model.space, state, acting).transpose()).transpose();
  VectorXd offset = scaling.residual_size;
  for (Index i = 0; i < offset.size(); ++i) offset[i] *= residual_[i].at(point);
  physics_.advance(state, acting, step.flight->sample_s);
  state = model.space.shifted(state, offset);
}

std::shared_ptr<const ModelDraw> ModelDraws::at(Purpose purpose, int64_t index) const {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const ModelDraw>& draw = made_[{purpose, index % count}];
  if (!draw)
    draw = std::make_shared<ModelDraw>(stored_, with_residual_, Random(0, purpose, index % count));
  return draw;
}

Simulation::Simulation(std::shared_ptr<const ModelDraw> draw, VectorXd state,
                       const VectorXd& inputs_before)
    : draw_(std::move(draw)),
      state_(std::move(state)),
      steps_kept_(draw_->spec().steps_in(memory_s) + 1),
      recent_{.sample_s = draw_->spec().step_s / samples_per_step,
              .samples_per_step = samples_per_step,
              .inputs = inputs_before.replicate(1, steps_kept_ * samples_per_step)} {}

void Simulation::step(const VectorXd& inputs) {
  MatrixXd& held = recent_.inputs;
  std::copy(held.data() + held.rows() * samples_per_step, held.data() + held.size(), held.data());
  held.rightCols(samples_per_step).colwise() = inputs;
  draw_->advance(state_, {&recent_, steps_kept_ - 1, 1});
}

}  // namespace eyas
