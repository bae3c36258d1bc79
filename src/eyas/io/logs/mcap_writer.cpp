#include "eyas/io/logs/mcap_writer.h"

#include <span>

#include <zlib.h>
#include <zstd.h>

#include "eyas/io/logs/formats.h"
#include "eyas/io/logs/mcap_op.h"

namespace eyas {
namespace {

using mcap::Op;

/// MCAP packs numbers and strings as ROS 1 does, and a map as a string of its pairs.
template <class... Fields>
std::string pack(const Fields&... fields) {
  Encoder encoder(Wire::ros1);
  encoder.fields("", fields...);
  return encoder.finish();
}

std::string record(Op op, const std::string& content) {
  return pack(uint8_t(op), uint64_t(content.size())) + content;
}

std::string compress(const std::string& plain) {
  std::string packed(ZSTD_compressBound(plain.size()), 0);
  const size_t size = ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1);
  EYAS_ASSERT(ZSTD_isError(size) == 0);
  return packed.substr(0, size);
}

/// Each has a schema of its own, under the same number. A schema's may not be 0.
uint16_t id_of(size_t topic) { return uint16_t(topic + 1); }

using Entries = std::span<const Tape::Entry* const>;

/// Adds a chunk and its message indexes to `file`, and returns its entry for the summary.
std::string append_chunk(std::string& file, Entries entries) {
  std::string records;
  std::map<uint16_t, std::string> places;
  for (const Tape::Entry* entry : entries) {
    const uint16_t id = id_of(entry->topic);
    places[id] += pack(entry->time, uint64_t(records.size()));
    records += record(Op::message, pack(id, uint32_t{0}, entry->time, entry->time) + entry->bytes);
  }
  const std::string span = pack(entries.front()->time, entries.back()->time);
  const std::string method = "zstd";
  const std::string packed = compress(records);
  const auto crc = uint32_t(crc32_z(0, reinterpret_cast<Bytef*>(records.data()), records.size()));
  const uint64_t chunk_at = file.size();
  file +=
      record(Op::chunk,
             span + pack(uint64_t(records.size()), crc, method, uint64_t(packed.size())) + packed);

  const uint64_t indexes_at = file.size();
  std::string offsets;
  for (const auto& [id, pairs] : places) {
    offsets += pack(id, uint64_t(file.size()));
    file += record(Op::message_index, pack(id, pairs));
  }
  return record(Op::chunk_index,
                span + pack(chunk_at, indexes_at - chunk_at, offsets, file.size() - indexes_at,
                            method, uint64_t(packed.size()), uint64_t(records.size())));
}

}  // namespace

void write_mcap(const fs::path& path, const Tape& tape) {
  constexpr size_t chunk_bytes = 1 << 20;
  EYAS_ASSERT(tape.wire() == Wire::cdr && !tape.entries().empty());
  std::vector<const Tape::Entry*> entries;
  std::map<uint16_t, uint64_t> counts;
  for (const Tape::Entry& entry : tape.entries()) {
    entries.push_back(&entry);
    ++counts[id_of(entry.topic)];
  }
  std::ranges::stable_sort(entries, {}, &Tape::Entry::time);

  using Text = std::string;
  std::string schemas, channels, tally;
  for (const auto& [id, count] : counts) {
    const Topic& topic = tape.topics()[id - 1];
    const Text name = topic.name.starts_with('/') ? topic.name : '/' + topic.name;
    schemas += record(Op::schema, pack(id, ros2_name(topic.schema.name), Text("ros2msg"),
                                       topic.schema.definition));
    channels += record(Op::channel, pack(id, id, name, Text("cdr"), Text()));
    tally += pack(id, count);
  }
  std::string summary = schemas + channels;
  std::string file =
      Text(mcap_magic) + record(Op::header, pack(Text("ros2"), Text("eyas"))) + summary;

  uint32_t chunks = 0;
  for (Entries rest = entries; !rest.empty(); ++chunks) {
    size_t count = 0;
    for (size_t size = 0; count < rest.size() && size < chunk_bytes;)
      size += rest[count++]->bytes.size();
    summary += append_chunk(file, rest.first(count));
    rest = rest.subspan(count);
  }
  constexpr uint32_t none = 0;  // Of attachments and of metadata; as a checksum, not given.
  summary += record(Op::statistics,
                    pack(uint64_t(entries.size()), uint16_t(counts.size()), uint32_t(counts.size()),
                         none, none, chunks, entries.front()->time, entries.back()->time, tally));
  file += record(Op::data_end, pack(none));
  file += summary + record(Op::footer, pack(uint64_t(file.size()), uint64_t{0}, none));
  write_file(path, file += mcap_magic);
}

}  // namespace eyas
