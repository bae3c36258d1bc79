#pragma once

#include <algorithm>

#include "eyas/core/array.h"

namespace eyas {

/// Whether an array that a file describes takes just `byte_count` bytes. If so, no product of its
/// sizes overflows, even where one of them is zero.
inline bool fills(const ArraySpec& spec, uint64_t byte_count) {
  double bound = double(size_of(spec.dtype));
  for (const int64_t size : spec.shape) {
    if (size < 0) return false;
    bound *= std::max(double(size), 1.0);
  }
  return bound < 0x1p53 && spec.byte_count() == byte_count;
}

}  // namespace eyas
