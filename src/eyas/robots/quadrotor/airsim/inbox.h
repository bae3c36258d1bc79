#pragma once

#include <memory>
#include <optional>
#include <span>

#include "eyas/io/json.h"

namespace eyas::quadrotor {

/// Cuts a stream of msgpack into messages. Throws for one that is malformed or too large.
class Inbox {
 public:
  /// The limits are those of one message, and of one array in it.
  Inbox(size_t most_bytes, size_t most_items);
  ~Inbox();
  Inbox(const Inbox&) = delete;
  Inbox& operator=(const Inbox&) = delete;

  /// Where the next bytes go, once `next` has no more to give.
  std::span<char> room();
  void filled(size_t count);

  std::optional<Json> next();

 private:
  struct Unpacker;

  size_t most_bytes_;
  std::unique_ptr<Unpacker> unpacker_;
};

}  // namespace eyas::quadrotor
