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

/// For each figure of a study's `rows`: its name, then each variant's mean and range over seeds.
/// The first line is the header.
std::vector<std::vector<std::string>> tabulate_study(const Json& rows);

/// The HTML of a study's `report.html`.
std::string render_study(const std::string& question, const Json& rows,
                         const std::vector<Variant>& variants);

}  // namespace eyas
