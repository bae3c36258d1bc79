#pragma once

#include <string>
#include <vector>

#include "eyas/io/json.h"
#include "eyas/pipeline/checkpoint.h"

namespace eyas {

struct Variant {
  std::string name;
  std::vector<History> histories;  ///< By seed.
};

/// For each figure of a study's metrics: its name, then each variant's mean and range over seeds.
/// The first line is the header, and the last holds the paired differences if there are any.
std::vector<std::vector<std::string>> tabulate_study(const Json& metrics);

/// The HTML of a study's `report.html`.
std::string render_study(const std::string& question, const Json& metrics,
                         const std::vector<Variant>& variants);

}  // namespace eyas
