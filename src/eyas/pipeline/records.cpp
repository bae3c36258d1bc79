#include "eyas/pipeline/records.h"

#include <nlohmann/json.hpp>

#include "eyas/pipeline/recipe.h"

namespace eyas {

Json make_record(const Json& body) {
  Json record{{"format", Recipe::format_version}};
  record.update(body);
  return record;
}

Json read_record(const fs::path& path) {
  Json record = read_json(path);
  if (!record.contains("format") || !record["format"].is_number_integer()) {
    throw InputError(path.string() + ": not written by Eyas, since it has no 'format'");
  }
  if (record["format"] > Recipe::format_version) {
    throw InputError(path.string() + ": its format needs a newer Eyas");
  }
  return record;
}

}  // namespace eyas
