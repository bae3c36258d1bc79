#include "eyas/pipeline/orders.h"

#include <nlohmann/json.hpp>

namespace eyas {

Json make_order(Errand errand, const Recipe* recipe, const fs::path& folder) {
  return {{"errand", errand},
          {"recipe", recipe != nullptr ? recipe->to_yaml() : ""},
          {"folder", folder.empty() ? "" : fs::canonical(folder).string()}};
}

fs::path folder_of(const Json& order) {
  fs::path folder = order.at("folder").get<std::string>();
  if (!folder.empty() && !fs::is_directory(folder)) {
    throw InputError(folder.string() +
                     ": not found; all ranks must share the file system of --out");
  }
  return folder;
}

}  // namespace eyas
