#include "eyas/cli/verb.h"

#include <iostream>

namespace eyas {

void Invocation::finish(const Json& metrics, const std::string& summary) const {
  std::cout << (json ? format_json(metrics) : summary);
}

}  // namespace eyas
