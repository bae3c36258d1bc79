#pragma once

#include <cmath>
#include <cstdint>

namespace eyas {

/// A time stamp or a duration. As an integer it loses nothing at Unix times.
using Nanoseconds = int64_t;

constexpr double to_seconds(Nanoseconds duration) { return double(duration) * 1e-9; }
inline Nanoseconds to_nanoseconds(double duration_s) { return std::llround(duration_s * 1e9); }

}  // namespace eyas
