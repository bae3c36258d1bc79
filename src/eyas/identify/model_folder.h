#pragma once

#include "eyas/identify/model.h"
#include "eyas/identify/parameter_belief.h"
#include "eyas/identify/spec.h"

namespace eyas {

/// All that is needed to predict or simulate with an identified model.
struct StoredModel {
  Spec spec;  ///< Without its logs.
  ParameterBelief belief;
  Model model;
  bool has_physics = true;  ///< False for the processes alone, although the spec has a robot.

  /// The mean of each input in the training logs.
  VectorXd typical_inputs() const;

  /// Whether the input was ever seen to change within a flight.
  bool input_ever_changed(Index input) const;

  /// What the residual adds to a body's acceleration while `inputs` hold, for a simulator that
  /// steps the physics much more finely than the residual was learnt.
  Vector3d residual_acceleration_world(const BodyState& body, const VectorXd& inputs) const;
};

/// Within a robot's model, the folder of the model that has no physics.
inline constexpr const char* gp_model_folder = "gp";

/// Writes `model.npz` and then `model.json`, each atomically. The model must have a residual.
void save_model(const fs::path& folder, const StoredModel& stored);

/// Throws InputError if the folder is not a whole model of this version. Opens no other file.
StoredModel load_model(const fs::path& folder, const FindEquations& find);

}  // namespace eyas
