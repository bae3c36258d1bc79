#pragma once

#include "eyas/identify/identify.h"
#include "eyas/io/output_folder.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/pipeline/run_folder.h"

namespace eyas {

/// Takes a folder for `write_identification`.
OutputFolder take_model_folder(const fs::path& requested);

/// Writes a model's folder: the best model, the one without physics beside it, a report, and last
/// `metrics.json`, which it returns.
Json write_identification(const fs::path& folder, const Identification& result);

/// Has the recipe's robot log round `round` into `run`, and identifies it into `model` unless that
/// has been done. `pilot` is the policy of the round before.
void identify_round(const Recipe& recipe, const RunFolder& run, int round, const Pilot* pilot,
                    const fs::path& model, const Registry& robots, const Progress& progress);

/// Gives `run` the model of `other` if it would only identify the same logs again.
void share_model(const Recipe& recipe, const RunFolder& run, const RunFolder& other);

/// Throws InputError if the model that the recipe names lacks what its task needs. It then writes
/// `excitation.csv` into a folder made as by `make_output_folder`.
void require_model(const Recipe& recipe, const fs::path& out, const std::string& name);

}  // namespace eyas
