#include <fmt/format.h>

#include "eyas/io/logs/formats.h"
#include "eyas/io/words.h"

namespace eyas {
namespace {

constexpr size_t file_header_size = 16;
constexpr std::string_view sync_marker = "\x2F\x73\x13\x20\x25\x0C\xBB\x12";

class UlogReader {
 public:
  UlogReader(std::string_view file, Dispatcher& dispatcher)
      : file_(file), dispatcher_(dispatcher) {}

  void read() {
    const bool whole = is_whole([&] {
      size_t start = file_header_size;
      // After a crash PX4 appends to the log, which may then stop in mid-message at these offsets.
      for (const uint64_t offset : appended_offsets()) {
        if (offset < start || offset > file_.size()) continue;
        is_whole([&] { read_section(file_.substr(start, offset - start)); });
        start = offset;
      }
      read_section(file_.substr(start));
    });
    if (!whole) dispatcher_.note_cut_off();
    if (dropped_ms_ > 0) dispatcher_.warn(fmt::format("the logger dropped {} ms", dropped_ms_));
  }

 private:
  std::vector<uint64_t> appended_offsets() const {
    ByteReader reader(file_);
    reader.take(file_header_size + 2);
    if (reader.read<char>() != 'B') return {};
    reader.take(8);  // Flags that a reader may ignore.
    const auto flags = reader.read<uint64_t>();
    if (flags > 1) dispatcher_.refuse("the log uses features of a newer ULog");
    if (flags == 0) return {};
    return {reader.read<uint64_t>(), reader.read<uint64_t>(), reader.read<uint64_t>()};
  }

  void read_section(std::string_view section) {
    for (ByteReader reader(section); !reader.done();) {
      const auto size = reader.read<uint16_t>();
      const auto kind = reader.read<char>();
      if (kind >= 'A' && kind <= 'Z') {
        const ByteReader record(reader.take(size));
        dispatcher_.attempt([&] { read_record(kind, record); });
      } else {
        reader.take(reader.rest().find(sync_marker));
        reader.take(sync_marker.size());
        dispatcher_.note_damage("bytes that are no message");
      }
    }
  }

  void read_record(char kind, ByteReader record) {
    if (kind == 'D') {
      const auto id = record.read<uint16_t>();
      if (!dispatcher_.may_want(id)) return;
      const auto clock = clocks_.find(id);
      if (clock == clocks_.end()) throw DamagedData("a message has no topic or no timestamp");
      const std::string_view time_us = clock->second.decode(record.rest())[0].bytes;
      dispatcher_.deliver(id, Nanoseconds(ByteReader(time_us).read<uint64_t>() * 1000),
                          record.rest());
    } else if (kind == 'F') {
      std::string_view format = record.rest();
      std::string& members = (*definitions_)[std::string(take_until(':', format))];
      members = format;
      std::ranges::replace(members, ';', '\n');
    } else if (kind == 'A') {
      const int instance = record.read<uint8_t>();
      const auto id = record.read<uint16_t>();
      subscribe(id, std::string(record.rest()), instance);
    } else if (kind == 'O') {
      dropped_ms_ += record.read<uint16_t>();
    }
  }

  void subscribe(uint16_t id, const std::string& type, int instance) {
    if (dispatcher_.knows(id)) return;
    const Channel channel{instance == 0 ? type : fmt::format("{}/{}", type, instance), type,
                          Encoding::ulog, definitions_};
    dispatcher_.declare(id, channel);
    if (!dispatcher_.may_want(id)) return;
    try {
      FieldDecoder clock = channel.decoder();
      clock.select_number("timestamp");
      clocks_.emplace(id, std::move(clock));
    } catch (const InputError& error) {
      dispatcher_.note_damage(fmt::format("topic {}: {}", channel.topic, error.what()));
    }
  }

  std::string_view file_;
  Dispatcher& dispatcher_;
  std::shared_ptr<Definitions> definitions_ = std::make_shared<Definitions>();
  std::unordered_map<uint16_t, FieldDecoder> clocks_;
  int64_t dropped_ms_ = 0;
};

}  // namespace

void read_ulog(std::string_view file, Dispatcher& dispatcher) {
  UlogReader(file, dispatcher).read();
}

}  // namespace eyas
