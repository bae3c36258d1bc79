#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace eyas {

/// Told that `done` of `total` units of a stage are finished. Libraries never print; they call
/// this, from any thread.
using Progress = std::function<void(const std::string& stage, int64_t done, int64_t total)>;

inline void no_progress(const std::string& /*stage*/, int64_t /*done*/, int64_t /*total*/) {}

}  // namespace eyas
