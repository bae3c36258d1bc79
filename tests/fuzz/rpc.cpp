#include <nlohmann/json.hpp>

#include "eyas/core/error.h"
#include "eyas/robots/quadrotor/airsim/inbox.h"
#include "fuzz/fuzzer.h"

namespace eyas::fuzz {
namespace {

std::string packed(const Json& message) {
  std::string bytes;
  Json::to_msgpack(message, bytes);
  return bytes;
}

/// The messages before the first fault, packed again, when `stream` arrives in pieces.
std::string received(std::string_view stream, size_t piece_bytes) {
  quadrotor::Inbox inbox(1 << 20, 1 << 14);
  std::string messages;
  try {
    while (!stream.empty()) {
      const size_t count = stream.copy(inbox.room().data(), piece_bytes);
      inbox.filled(count);
      stream.remove_prefix(count);
      while (const std::optional<Json> message = inbox.next()) messages += packed(*message);
    }
  } catch (const std::exception&) {
    return messages;  // The server closes the connection.
  }
  return messages;
}

}  // namespace

std::vector<std::string> seeds() {
  const Json yaw{{"is_rate", true}, {"yaw_or_rate", 0.1}};
  const Json image{{"image_data_uint8", Json::binary({1, 2})}, {"image_data_float", {1.5, 1e300}}};
  return {packed({0, 1, "ping", Json::array()}) +
              packed({0, 70'000, "moveByVelocity", {1, -200, 0.5, 3e38, 0, yaw, ""}}),
          packed({1, 2, nullptr, Json::array({image})})};
}

void consume(std::string_view bytes) {
  const std::string whole = received(bytes, 1 << 16);
  EYAS_ASSERT(received(bytes, 1 + bytes.size() % 7) == whole);
  EYAS_ASSERT(received(whole, 1 << 16) == whole);
}

}  // namespace eyas::fuzz
