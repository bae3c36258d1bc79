#pragma once

#include <string>

#include "eyas/core/progress.h"
#include "eyas/pipeline/ranks.h"
#include "eyas/robots/robot.h"

namespace eyas {

/// Checks every cell of a built-in study or a YAML file, then makes the study's folder, with a run
/// in it for each variant and seed. `overrides` apply to every cell. Throws InputError.
fs::path create_study(const std::string& name_or_file, const Registry& robots,
                      const Settings& overrides, const fs::path& out);

bool is_study(const fs::path& folder);

/// Finishes whichever cells are unfinished, and writes the metrics and the comparing report.
Json finish_study(const fs::path& folder, const Registry& robots, const Progress& progress);

/// A rank's part of the cells.
void finish_cells(const fs::path& folder, const Registry& robots, Share share,
                  const Progress& progress);

}  // namespace eyas
