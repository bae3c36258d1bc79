#pragma once

#include <cstdint>

namespace eyas::mcap {

/// The kinds of MCAP record that Eyas reads or writes.
enum class Op : uint8_t {
  invalid = 0,
  header = 1,
  footer = 2,
  schema = 3,
  channel = 4,
  message = 5,
  chunk = 6,
  message_index = 7,
  chunk_index = 8,
  statistics = 11,
  data_end = 15,
};

}  // namespace eyas::mcap
