#include "eyas/robots/quadrotor/airsim/inbox.h"

#define MSGPACK_NO_BOOST
#include <msgpack/unpack.hpp>
#include <nlohmann/json.hpp>

namespace eyas::quadrotor {
namespace {

constexpr size_t read_bytes = 1 << 16;
constexpr size_t most_keys = 64;
constexpr size_t most_depth = 12;

Json to_json(const msgpack::object& value) {
  switch (value.type) {
    case msgpack::type::BOOLEAN:
      return value.via.boolean;
    case msgpack::type::POSITIVE_INTEGER:
      return value.via.u64;
    case msgpack::type::NEGATIVE_INTEGER:
      return value.via.i64;
    case msgpack::type::FLOAT32:
    case msgpack::type::FLOAT64:
      return value.via.f64;
    case msgpack::type::STR:
      return std::string(value.via.str.ptr, value.via.str.size);
    case msgpack::type::ARRAY: {
      Json list = Json::array();
      for (const auto& item : std::span(value.via.array.ptr, value.via.array.size))
        list.push_back(to_json(item));
      return list;
    }
    case msgpack::type::MAP: {
      Json map = Json::object();
      for (const auto& [key, item] : std::span(value.via.map.ptr, value.via.map.size)) {
        map[to_json(key).get<std::string>()] = to_json(item);
      }
      return map;
    }
    default:
      return nullptr;
  }
}

}  // namespace

struct Inbox::Unpacker : msgpack::unpacker {
  explicit Unpacker(const msgpack::unpack_limit& limit)
      : msgpack::unpacker(nullptr, nullptr, read_bytes, limit) {}
};

Inbox::Inbox(size_t most_bytes, size_t most_items)
    : most_bytes_(most_bytes),
      unpacker_(std::make_unique<Unpacker>(
          msgpack::unpack_limit(most_items, most_keys, most_bytes, most_bytes, 0, most_depth))) {}

Inbox::~Inbox() = default;

std::span<char> Inbox::room() {
  if (unpacker_->message_size() > most_bytes_) throw std::runtime_error("it is too large");
  unpacker_->reserve_buffer(read_bytes);
  return {unpacker_->buffer(), read_bytes};
}

void Inbox::filled(size_t count) { unpacker_->buffer_consumed(count); }

std::optional<Json> Inbox::next() {
  msgpack::object_handle message;
  return unpacker_->next(message) ? std::optional(to_json(message.get())) : std::nullopt;
}

}  // namespace eyas::quadrotor
