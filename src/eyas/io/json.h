#pragma once

#include <nlohmann/json_fwd.hpp>

#include "eyas/io/files.h"

namespace eyas {

using Json = nlohmann::ordered_json;

/// Throws InputError, without a file's name, if `text` is not JSON or is past a limit.
Json parse_json(std::string_view text);

/// Throws InputError if the file is not JSON.
Json read_json(const fs::path& path);

/// Indented, and ending with a newline.
std::string format_json(const Json& value);

}  // namespace eyas
