#pragma once

#include <functional>
#include <string>

namespace eyas {

/// Tells the user something that is no result. Libraries never print; they call this.
using Say = std::function<void(const std::string& text)>;

inline void say_nothing(const std::string& /*text*/) {}

}  // namespace eyas
