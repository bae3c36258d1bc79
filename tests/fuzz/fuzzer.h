#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "eyas/io/files.h"

/// Each fuzzer defines `seeds` and `consume`.
namespace eyas::fuzz {

/// Valid inputs to start from.
std::vector<std::string> seeds();

/// Reads `bytes` as the product would. To throw anything but an InputError is a fault.
void consume(std::string_view bytes);

/// The path of a temporary file that holds `bytes`.
fs::path as_file(std::string_view bytes, const fs::path& name);

}  // namespace eyas::fuzz
