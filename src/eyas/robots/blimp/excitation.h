#pragma once

#include <string>
#include <vector>

#include "eyas/core/random.h"
#include "eyas/identify/model_folder.h"
#include "eyas/robots/blimp/onboard/helm.h"

namespace eyas::blimp {

/// Commands for each step of an open-loop flight that reveals the dynamics: on each axis apart,
/// pushes of random size and length, each undone by its opposite, with pauses between.
std::vector<std::vector<double>> excitation(const OnboardOptions& onboard, double duration_s,
                                            Random random);

/// The same as a table, with the time at which each row begins.
std::string excitation_csv(const OnboardOptions& onboard, double duration_s);

/// What the task needs and the model's logs did not reveal, in words. Empty if nothing.
std::string find_missing(const StoredModel& stored, const OnboardOptions& onboard);

}  // namespace eyas::blimp
