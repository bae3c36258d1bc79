#pragma once

#include "eyas/io/json.h"

// The JSON files of runs and studies, each of which begins with its version.

namespace eyas {

/// The object `body`, after its `format`.
Json make_record(const Json& body);

/// Throws InputError unless the file is a record of a version that this program knows.
Json read_record(const fs::path& path);

}  // namespace eyas
