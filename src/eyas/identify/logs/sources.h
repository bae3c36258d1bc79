#pragma once

#include "eyas/identify/logs/layout.h"
#include "eyas/io/files.h"

namespace eyas {

/// Columns of a log that are read together, and what they mean.
struct Source {
  Quantity quantity;
  std::string key;    ///< A key of `body_columns()`, or the name of an input or a state.
  std::string topic;  ///< Empty in a table.
  std::vector<std::string> fields;
  double unit = 1;
  bool world_is_ned = false;
  bool body_is_frd = false;
  bool is_standard = false;  ///< Whether its meaning follows from its topic's type.
};

/// The sources of the state, then those of the inputs in order. `log` is opened only to learn the
/// types of the layout's topics. Throws InputError if anything is missing or named twice.
std::vector<Source> find_sources(const LogLayout& layout, const fs::path& log);

}  // namespace eyas
