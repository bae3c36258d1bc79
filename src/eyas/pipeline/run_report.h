#pragma once

#include <string>

#include "eyas/pipeline/checkpoint.h"
#include "eyas/pipeline/recipe.h"

namespace eyas {

/// Such as "99.0% (99/100, 94.6 to 99.8)", from the JSON of a `Score`.
std::string format_success(const Json& score);

/// The HTML of `report.html`.
std::string render_report(const Recipe& recipe, const Evidence& evidence, const History& history);

}  // namespace eyas
