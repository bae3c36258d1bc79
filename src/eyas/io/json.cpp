#include "eyas/io/json.h"

#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/core/error.h"

namespace eyas {
namespace {

constexpr size_t max_bytes = 256 << 20;
constexpr size_t max_depth = 64;
constexpr int max_keys = 5000;

/// The library copies and prints by recursion, and seeks each new key among those before it.
void check_limits(std::string_view text) {
  if (text.size() > max_bytes) throw InputError("over the limit of 256 MiB");
  std::vector<int> keys{0};  // Of each object or array that is open.
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    quoted ^= letter == '"';
    if (quoted) {
      i += letter == '\\';
    } else if (letter == '[' || letter == '{') {
      if (keys.size() > max_depth) throw InputError(fmt::format("nested over {} deep", max_depth));
      keys.push_back(0);
    } else if ((letter == ']' || letter == '}') && keys.size() > 1) {
      keys.pop_back();
    } else if (letter == ':' && ++keys.back() > max_keys) {
      throw InputError(fmt::format("an object is over the limit of {} keys", max_keys));
    }
  }
}

}  // namespace

Json parse_json(std::string_view text) try {
  check_limits(text);
  return Json::parse(text);
} catch (const Json::exception& error) {
  throw InputError(std::string("not valid JSON: ") + error.what());
}

Json read_json(const fs::path& path) {
  const MappedFile file(path);
  try {
    return parse_json(file.text());
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what());
  }
}

std::string format_json(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace eyas
