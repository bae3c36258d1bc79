#pragma once

#include <unordered_map>

#include "eyas/io/logs/decompress.h"
#include "eyas/io/logs/messages.h"

/// What the readers of the several formats share. Users of logs need only log.h and messages.h.
namespace eyas {

/// Passes the messages of one file to their handlers, and keeps account of what was lost.
class Dispatcher {
 public:
  Dispatcher(fs::path path, size_t file_bytes, const Subscriber& subscribe,
             std::vector<std::string>& warnings);

  bool knows(uint32_t id) const { return routes_.contains(id); }

  /// Whether the channel has a handler or is yet to be declared.
  bool may_want(uint32_t id) const;

  /// Offers a channel to the subscriber, unless `id` is known already.
  void declare(uint32_t id, const Channel& channel);

  void deliver(uint32_t id, Nanoseconds log_time, std::string_view message);

  /// As `decompress`, but refuses the file once all that came out of it is past the limit.
  void expand(Compression compression, std::string_view packed,
              const std::function<void(std::string_view)>& write);

  /// What `packed` holds, in `buffer` if it had to be decompressed. Memory grows with the data that
  /// comes out, never by a stated size.
  std::string_view unpack(Compression compression, std::string_view packed, std::string& buffer);

  /// Runs `read`, and notes the loss if that throws DamagedData.
  template <class Read>
  void attempt(const Read& read) {
    try {
      read();
    } catch (const DamagedData& damage) {
      note_damage(damage.what());
    }
  }

  void note_damage(std::string_view cause) {
    if (damaged_count_++ == 0) first_damage_ = cause;
  }

  /// Notes that the file does not end as a finished one does.
  void note_cut_off() { cut_off_ = true; }

  void warn(std::string_view warning);

  /// Turns the losses into warnings.
  void finish();

  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  struct Route {
    MessageHandler handler;
    Encoding encoding;
  };

  fs::path path_;
  const Subscriber& subscribe_;
  std::vector<std::string>& warnings_;
  std::unordered_map<uint32_t, Route> routes_;
  std::string unpacked_;
  uint64_t room_bytes_;
  int64_t damaged_count_ = 0;
  std::string first_damage_;
  bool cut_off_ = false;
};

/// Runs `read`, and tells whether it got by without throwing DamagedData.
template <class Read>
bool is_whole(const Read& read) {
  try {
    read();
    return true;
  } catch (const DamagedData&) {
    return false;
  }
}

/// A channel as bags and MCAP describe it. `encoding` is `ros1`, `cdr` or something foreign.
Channel ros_channel(std::string_view topic, std::string_view type, std::string_view encoding,
                    std::optional<std::string_view> definition);

inline constexpr std::string_view ros1_magic = "#ROSBAG V2.0\n";
inline constexpr std::string_view mcap_magic = "\x89MCAP0\r\n";
inline constexpr std::string_view ulog_magic = "ULog\x01\x12\x35";
inline constexpr std::string_view sqlite_magic = "SQLite format 3";

void read_ros1_bag(std::string_view file, Dispatcher& dispatcher);
void read_mcap(std::string_view file, Dispatcher& dispatcher);
void read_ulog(std::string_view file, Dispatcher& dispatcher);
void read_sqlite_bag(const fs::path& path, Dispatcher& dispatcher);

}  // namespace eyas
