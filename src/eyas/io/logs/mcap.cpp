#include <map>
#include <set>

#include <zlib.h>

#include "eyas/io/logs/formats.h"
#include "eyas/io/logs/mcap_op.h"

namespace eyas {
namespace {

using mcap::Op;

constexpr size_t footer_fields_size = 20;

/// Reads a file from front to back. Its summary only spares chunks, so one without loses nothing.
class McapReader {
 public:
  McapReader(std::string_view file, Dispatcher& dispatcher)
      : file_(file), dispatcher_(dispatcher) {}

  void read() {
    dispatcher_.attempt([&] { read_summary(); });
    ByteReader reader(file_);
    reader.take(mcap_magic.size());
    const bool whole = is_whole([&] {
      while (read_outer_record(reader) != Op::footer) continue;
    });
    if (!whole) dispatcher_.note_cut_off();
  }

 private:
  struct Schema {
    std::string type;
    std::optional<std::string> definition;
  };

  void read_summary() {
    const size_t tail_size = footer_fields_size + mcap_magic.size();
    if (file_.size() < tail_size || !file_.ends_with(mcap_magic)) return;
    const auto start = load<uint64_t>(&file_[file_.size() - tail_size]);
    if (start == 0 || start >= file_.size()) return;
    ByteReader reader(file_.substr(start));
    for (Op op = reader.read<Op>(); op != Op::footer; op = reader.read<Op>()) {
      const ByteReader record(reader.take(reader.read<uint64_t>()));
      if (op == Op::chunk_index) read_chunk_index(record);
      if (op != Op::message) read_record(op, record);
    }
  }

  void read_chunk_index(ByteReader record) {
    record.take(16);  // The span of time.
    const auto position = record.read<uint64_t>();
    record.take(8);  // The chunk's length.
    ByteReader channels(record.take_counted());
    bool wanted = channels.done();  // Writers need not list them.
    for (; !channels.done(); channels.read<uint64_t>()) {
      wanted |= dispatcher_.may_want(channels.read<uint16_t>());
    }
    if (!wanted) unwanted_chunks_.insert(position);
  }

  Op read_outer_record(ByteReader& reader) {
    const size_t position = reader.position();
    const Op op = reader.read<Op>();
    const auto size = reader.read<uint64_t>();
    if (op == Op::invalid) throw DamagedData("a record has no type");
    if (op != Op::chunk) {
      const ByteReader record(reader.take(size));
      dispatcher_.attempt([&] { read_record(op, record); });
    } else if (size > reader.rest().size()) {
      read_chunk(ByteReader(reader.take_up_to(size)));
    } else if (const ByteReader chunk(reader.take(size)); !unwanted_chunks_.contains(position)) {
      dispatcher_.attempt([&] { read_chunk(chunk); });
    }
    return op;
  }

  void read_chunk(ByteReader record) {
    record.take(16);  // The span of time.
    const auto size = record.read<uint64_t>();
    const auto checksum = record.read<uint32_t>();
    const Compression compression = compression_named(record.take_counted());
    const auto packed_size = record.read<uint64_t>();
    const bool cut_off = packed_size > record.rest().size();
    const std::string_view bytes =
        dispatcher_.unpack(compression, record.take_up_to(packed_size), unpacked_);
    const auto sum = [&] {
      return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    };
    if (!cut_off && (bytes.size() != size || (checksum != 0 && checksum != sum()))) {
      throw DamagedData("a chunk fails its checksum");
    }
    for (ByteReader chunk(bytes); !chunk.done();) {
      const Op op = chunk.read<Op>();
      read_record(op, ByteReader(chunk.take(chunk.read<uint64_t>())));
    }
  }

  void read_record(Op op, ByteReader record) {
    if (op == Op::message) {
      const auto channel = record.read<uint16_t>();
      record.take(4);  // The sequence number.
      const auto log_time = record.read<Nanoseconds>();
      record.take(8);  // When it was published.
      dispatcher_.deliver(channel, log_time, record.rest());
    } else if (op == Op::schema) {
      Schema& schema = schemas_[record.read<uint16_t>()];
      schema.type = record.take_counted();
      const std::string_view language = record.take_counted();
      if (language == "ros1msg" || language == "ros2msg") schema.definition = record.take_counted();
    } else if (op == Op::channel) {
      const auto id = record.read<uint16_t>();
      const auto schema_id = record.read<uint16_t>();
      // A summary need not repeat the schemas. Zero stands for none.
      if (dispatcher_.knows(id) || (schema_id != 0 && !schemas_.contains(schema_id))) return;
      const Schema& schema = schemas_[schema_id];
      const std::string_view topic = record.take_counted();
      dispatcher_.declare(
          id, ros_channel(topic, schema.type, record.take_counted(), schema.definition));
    }
  }

  std::string_view file_;
  Dispatcher& dispatcher_;
  std::map<uint16_t, Schema> schemas_;
  std::set<uint64_t> unwanted_chunks_;
  std::string unpacked_;
};

}  // namespace

void read_mcap(std::string_view file, Dispatcher& dispatcher) {
  McapReader(file, dispatcher).read();
}

}  // namespace eyas
