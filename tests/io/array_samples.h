#pragma once

#include <algorithm>
#include <string>

#include "eyas/core/array.h"
#include "eyas/core/random.h"

namespace eyas::samples {

/// A few arrays of any type and of up to three axes, some of them empty, filled with noise.
inline Arrays random_arrays(uint64_t index) {
  Random random(1, Purpose::evaluation, index);
  Arrays arrays;
  for (uint64_t count = 1 + random.below(4); count > 0; --count) {
    Shape shape(random.below(4));
    for (int64_t& size : shape) size = int64_t(random.below(5));
    Array array(Dtype(random.below(5)), shape);
    std::generate_n(array.bytes(), array.spec().byte_count(),
                    [&] { return std::byte(random.bits()); });
    arrays["layer é/" + std::to_string(count)] = array;
  }
  return arrays;
}

}  // namespace eyas::samples
