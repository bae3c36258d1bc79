#pragma once

#include <string>

#include "eyas/identify/identify.h"

namespace eyas {

/// One HTML page: forecasts against the test logs, scores, residuals and parameters.
std::string render_identification(const Identification& result);

}  // namespace eyas
