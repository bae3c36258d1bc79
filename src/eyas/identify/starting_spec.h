#pragma once

#include <string>

#include "eyas/io/logs/log.h"

namespace eyas {

/// A spec for `eyas identify`, filled in as far as the topics or columns of `log` allow.
std::string starting_spec(const fs::path& log, const LogSummary& summary);

}  // namespace eyas
