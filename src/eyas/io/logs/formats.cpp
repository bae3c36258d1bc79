#include "eyas/io/logs/formats.h"

#include <fmt/format.h>

namespace eyas {
namespace {

constexpr size_t max_channels = 100'000;
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr size_t max_chunk_bytes = 1 << 20;
#else
constexpr size_t max_chunk_bytes = 1 << 30;
#endif
constexpr uint64_t max_ratio = 2000;

}  // namespace

Channel ros_channel(std::string_view topic, std::string_view type, std::string_view encoding,
                    std::optional<std::string_view> definition) {
  Channel channel{std::string(topic), std::string(type)};
  if (encoding == "ros1") channel.encoding = Encoding::ros1;
  if (encoding == "cdr") channel.encoding = Encoding::cdr;
  if (std::ranges::count(type, '/') == 1) channel.type.insert(type.find('/'), "/msg");
  if (definition) {
    channel.definitions = std::make_shared<Definitions>(split_definitions(type, *definition));
  }
  return channel;
}

Dispatcher::Dispatcher(fs::path path, size_t file_bytes, const Subscriber& subscribe,
                       std::vector<std::string>& warnings)
    : path_(std::move(path)),
      subscribe_(subscribe),
      warnings_(warnings),
      room_bytes_(max_chunk_bytes + max_ratio * file_bytes) {}

bool Dispatcher::may_want(uint32_t id) const {
  const auto route = routes_.find(id);
  return route == routes_.end() || route->second.handler;
}

void Dispatcher::declare(uint32_t id, const Channel& channel) {
  if (knows(id)) return;
  if (routes_.size() == max_channels) refuse(fmt::format("more than {} channels", max_channels));
  try {
    routes_[id] = {subscribe_(channel), channel.encoding};
  } catch (const InputError& error) {
    refuse(fmt::format("topic {}: {}", channel.topic, error.what()));
  }
}

void Dispatcher::deliver(uint32_t id, Nanoseconds log_time, std::string_view message) {
  attempt([&] {
    const auto route = routes_.find(id);
    if (route == routes_.end()) throw DamagedData("a message belongs to no topic");
    if (!route->second.handler) return;
    // ROS 2 may compress each message. One that is not compressed begins with a zero.
    if (route->second.encoding == Encoding::cdr && message.starts_with(zstd_magic)) {
      message = unpack(Compression::zstd, message, unpacked_);
    }
    route->second.handler(log_time, message);
  });
}

void Dispatcher::expand(Compression compression, std::string_view packed,
                        const std::function<void(std::string_view)>& write) {
  decompress(compression, packed, [&](std::string_view piece) {
    if (piece.size() > room_bytes_) {
      refuse(fmt::format("it expands to over 1 GiB and {} times its size; decompress it first",
                         max_ratio));
    }
    room_bytes_ -= piece.size();
    write(piece);
  });
}

std::string_view Dispatcher::unpack(Compression compression, std::string_view packed,
                                    std::string& buffer) {
  if (compression == Compression::none) return packed;
  buffer.clear();
  expand(compression, packed, [&](std::string_view piece) {
    if (buffer.size() + piece.size() > max_chunk_bytes) refuse("a chunk holds more than 1 GiB");
    buffer.append(piece);
  });
  return buffer;
}

void Dispatcher::warn(std::string_view warning) {
  warnings_.push_back(fmt::format("{}: {}", path_.string(), warning));
}

void Dispatcher::finish() {
  if (cut_off_)
    warn("the log is cut off or broken part-way; the messages that are whole were read");
  if (damaged_count_ > 0) {
    warn(fmt::format("{} damaged {} left out: {}", damaged_count_,
                     damaged_count_ == 1 ? "part was" : "parts were", first_damage_));
  }
}

void Dispatcher::refuse(std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", path_.string(), cause));
}

}  // namespace eyas
