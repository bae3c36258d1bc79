#pragma once

#include "eyas/pipeline/run_folder.h"
#include "eyas/robots/robot.h"

// A run that was made here names its user's own maps and data. One that was copied here may be a
// stranger's, so it reaches nothing outside its folder unless the host trusts it. All of these
// throw InputError.

namespace eyas {

inline constexpr const char* origin_file = "origin.json";

/// Marks a run or a study as made here. Moving it within its disk keeps the mark; copying does not.
void mark_origin(const fs::path& folder);

/// Checks that no link leads out of a run or a study.
void check_links(const fs::path& folder, const Host& host);

/// Checks a file or folder that the run names.
void check_path(const RunFolder& run, const fs::path& path, const Host& host);

/// The run's recipe and then `overrides`. Checks its links, and the paths that are not overridden.
Settings stored_settings(const RunFolder& run, const Registry& robots,
                         const Settings& overrides = {});

/// A policy's settings. It has no folder, so they may name no file.
Settings stored_settings(const Policy& policy, const Registry& robots);

}  // namespace eyas
