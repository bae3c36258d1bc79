#pragma once

#include "eyas/core/progress.h"

namespace eyas {

/// Shows each stage on standard error with its time remaining: as a bar on a terminal, and
/// otherwise as a line now and then.
Progress make_progress_bars();

}  // namespace eyas
