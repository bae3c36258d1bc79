#pragma once

#include "eyas/identify/identify.h"
#include "eyas/io/json.h"

namespace eyas {

/// The scores of each model by horizon, the parameters, and what was left out of the logs.
/// A score is null if no test rollout is long enough for it, or if the model overflowed.
Json metrics_of(const Identification& result);

/// Rows of text, of which the first is the header.
using TextTable = std::vector<std::vector<std::string>>;

enum class Coverage { overall, by_group };

/// For each model, the error in position or in each named state, and the coverage.
TextTable score_table(const Identification& result, Coverage detail);

/// Sentences on the data used and left out, then the logs' warnings.
std::vector<std::string> data_notes(const Identification& result);

}  // namespace eyas
