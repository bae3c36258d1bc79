#pragma once

#include <map>
#include <string>
#include <string_view>

namespace eyas {

/// Files compiled into the program by CMake's `eyas_embed`: their contents, by file name.
using EmbeddedFiles = std::map<std::string, std::string_view>;

}  // namespace eyas
