#pragma once

#include <memory>

#include "eyas/identify/simulation.h"
#include "eyas/robots/blimp/plant.h"

namespace eyas::blimp {

/// Flies one draw from an identified model. Commands are in the units of the model's logs.
std::unique_ptr<Plant> make_model_plant(std::shared_ptr<const ModelDraw> draw,
                                        const BodyState& start,
                                        const std::vector<double>& commands_before);

}  // namespace eyas::blimp
