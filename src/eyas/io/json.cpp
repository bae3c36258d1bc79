#include "eyas/io/json.h"

#include <nlohmann/json.hpp>

#include "eyas/core/error.h"

namespace eyas {

Json read_json(const fs::path& path) {
  try {
    return Json::parse(MappedFile(path).text());
  } catch (const Json::exception& error) {
    throw InputError(path.string() + ": not valid JSON: " + error.what());
  }
}

std::string format_json(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace eyas
