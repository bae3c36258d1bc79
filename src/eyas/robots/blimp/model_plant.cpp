#include "eyas/robots/blimp/model_plant.h"

#include "eyas/robots/blimp/wiring.h"

namespace eyas::blimp {
namespace {

// No blimp moves so.
constexpr double diverged_speed_mps = 30;
constexpr double diverged_rate_radps = 10;

/// The cubic from 0 to `change` with the given slopes, at `share` of the way.
Vector3d hermite(const Vector3d& change, const Vector3d& first_slope, const Vector3d& last_slope,
                 double share) {
  const double rest = 1 - share;
  return share *
         (share * (3 - 2 * share) * change + rest * (rest * first_slope - share * last_slope));
}

class ModelPlant final : public Plant {
 public:
  ModelPlant(std::shared_ptr<const ModelDraw> draw, const BodyState& start,
             const std::vector<double>& commands_before)
      : step_s_(draw->spec().step_s),
        units_(input_units(draw->spec())),
        simulation_(std::move(draw), start.vector(), inputs_of(commands_before)) {}

  bool fly(const std::vector<double>& commands, std::vector<Pose>& path) override {
    const BodyState from = BodyState::from(simulation_.state().data());
    simulation_.step(inputs_of(commands));
    const BodyState to = BodyState::from(simulation_.state().data());
    if (!simulation_.state().allFinite() || to.velocity_body.norm() > diverged_speed_mps ||
        to.rates_body.norm() > diverged_rate_radps) {
      return false;
    }

    // The model knows only the ends of a step, and the onboard filter needs poses all through it.
    const Vector3d shift = to.position_world - from.position_world;
    const Vector3d first_velocity = step_s_ * from.velocity_world();
    const Vector3d last_velocity = step_s_ * to.velocity_world();
    const Vector3d turn = rotation_vector(from.world_from_body.conjugate() * to.world_from_body);
    for (size_t i = 0; i < path.size(); ++i) {
      const double share = double(i + 1) / double(path.size());
      path[i] = {
          from.position_world + hermite(shift, first_velocity, last_velocity, share),
          from.world_from_body * rotation_from_vector(hermite(turn, step_s_ * from.rates_body,
                                                              step_s_ * to.rates_body, share))};
    }
    return true;
  }

 private:
  VectorXd inputs_of(const std::vector<double>& commands) const {
    return units_.cwiseProduct(VectorXd::Map(commands.data(), units_.size()));
  }

  double step_s_;
  VectorXd units_;
  Simulation simulation_;
};

}  // namespace

std::unique_ptr<Plant> make_model_plant(std::shared_ptr<const ModelDraw> draw,
                                        const BodyState& start,
                                        const std::vector<double>& commands_before) {
  return std::make_unique<ModelPlant>(std::move(draw), start, commands_before);
}

}  // namespace eyas::blimp
