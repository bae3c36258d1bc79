#pragma once

#include <span>

#include "eyas/core/range.h"

namespace eyas {

/// Student's 95% interval for the mean of `values`, of which there must be at least two.
Range mean_interval95(std::span<const double> values);

}  // namespace eyas
