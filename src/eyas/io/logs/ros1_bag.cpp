#include <set>

#include <fmt/format.h>

#include "eyas/io/logs/formats.h"

namespace eyas {
namespace {

enum class Op : uint8_t { message = 2, bag = 3, chunk = 5, chunk_info = 6, connection = 7 };

/// A list of `name=value`, each after its length.
struct Header {
  std::string_view bytes;

  std::optional<std::string_view> find(std::string_view name) const {
    for (ByteReader reader(bytes); !reader.done();) {
      const std::string_view field = reader.take_counted();
      if (field.size() > name.size() && field[name.size()] == '=' && field.starts_with(name)) {
        return field.substr(name.size() + 1);
      }
    }
    return std::nullopt;
  }

  std::string_view text(std::string_view name) const {
    if (const auto value = find(name)) return *value;
    throw DamagedData(fmt::format("a record has no field '{}'", name));
  }

  template <class T>
  T get(std::string_view name) const {
    return ByteReader(text(name)).read<T>();
  }
};

/// Reads a bag from front to back. Its index only spares chunks, so a bag without one loses
/// nothing.
class Ros1Reader {
 public:
  Ros1Reader(std::string_view file, Dispatcher& dispatcher)
      : file_(file), dispatcher_(dispatcher) {}

  void read() {
    ByteReader reader(file_);
    reader.take(ros1_magic.size());
    bool indexed = false;
    const auto read_all = [&] {
      const Header bag{reader.take_counted()};
      reader.take_counted();
      if (!bag.find("encryptor").value_or("").empty()) dispatcher_.refuse("the bag is encrypted");
      indexed = read_index(bag);
      while (!reader.done()) read_outer_record(reader);
    };
    if (!is_whole(read_all) || !indexed) dispatcher_.note_cut_off();
  }

 private:
  /// Declares the connections and notes the chunks that hold nothing wanted. False if the index is
  /// missing or incomplete.
  bool read_index(const Header& bag) {
    const auto position = bag.get<uint64_t>("index_pos");
    if (position == 0 || position > file_.size()) return false;
    uint32_t chunk_count = 0;
    const bool whole = is_whole([&] {
      for (ByteReader reader(file_.substr(position)); !reader.done();) {
        const Header header{reader.take_counted()};
        ByteReader data(reader.take_counted());
        if (header.get<Op>("op") == Op::connection) declare(header, {data.rest()});
        if (header.get<Op>("op") != Op::chunk_info) continue;
        ++chunk_count;
        bool wanted = false;
        for (; !data.done(); data.read<uint32_t>()) {
          wanted |= dispatcher_.may_want(data.read<uint32_t>());
        }
        if (!wanted) unwanted_chunks_.insert(header.get<uint64_t>("chunk_pos"));
      }
    });
    return whole && chunk_count == bag.get<uint32_t>("chunk_count");
  }

  void read_outer_record(ByteReader& reader) {
    const size_t position = reader.position();
    const Header header{reader.take_counted()};
    if (header.get<Op>("op") != Op::chunk) return read_record(header, reader.take_counted());
    // A chunk that was being written when the power went has no size yet.
    const auto stated_size = reader.read<uint32_t>();
    const bool unfinished = stated_size == 0 && header.get<uint32_t>("size") == 0 &&
                            compression_named(header.text("compression")) != Compression::none;
    const std::string_view packed = reader.take_up_to(unfinished ? file_.size() : stated_size);
    if (unwanted_chunks_.contains(position)) return;
    const auto read_chunk = [&] {
      const Compression compression = compression_named(header.text("compression"));
      ByteReader chunk(dispatcher_.unpack(compression, packed, unpacked_));
      // Some writers misstate the size of a chunk that they did not compress.
      const bool whole =
          compression == Compression::none || chunk.rest().size() == header.get<uint32_t>("size");
      while (!chunk.done()) {
        const Header inner{chunk.take_counted()};
        read_record(inner, chunk.take_counted());
      }
      if (!whole) throw DamagedData("a chunk is not of its stated size");
    };
    // A fault in what reaches the end of the file is the cut; anywhere else, reading can go on.
    if (reader.done()) return read_chunk();
    dispatcher_.attempt(read_chunk);
  }

  void read_record(const Header& header, std::string_view data) {
    const Op op = header.get<Op>("op");
    if (op == Op::connection) declare(header, {data});
    if (op != Op::message) return;
    const auto id = header.get<uint32_t>("conn");
    if (!dispatcher_.may_want(id)) return;
    ByteReader time(header.text("time"));
    const Nanoseconds whole_seconds = time.read<uint32_t>() * Nanoseconds(1'000'000'000);
    dispatcher_.deliver(id, whole_seconds + time.read<uint32_t>(), data);
  }

  void declare(const Header& header, const Header& connection) {
    const auto id = header.get<uint32_t>("conn");
    if (dispatcher_.knows(id)) return;
    dispatcher_.declare(id, ros_channel(header.text("topic"), connection.text("type"), "ros1",
                                        connection.text("message_definition")));
  }

  std::string_view file_;
  Dispatcher& dispatcher_;
  std::set<uint64_t> unwanted_chunks_;
  std::string unpacked_;
};

}  // namespace

void read_ros1_bag(std::string_view file, Dispatcher& dispatcher) {
  Ros1Reader(file, dispatcher).read();
}

}  // namespace eyas
