#include "eyas/io/logs/messages.h"

#include <fstream>
#include <set>

#include <fmt/format.h>

#include "eyas/io/folders.h"
#include "eyas/io/logs/formats.h"
#include "eyas/io/logs/ros2_folder.h"

namespace eyas {
namespace {

/// Both of ROS 2's storage formats need to seek, so a compressed file is expanded on disk.
void expand(std::string_view packed, const fs::path& path, Dispatcher& dispatcher) {
  const uintmax_t limit = fs::space(path.parent_path()).available / 2;
  std::ofstream stream(path, std::ios::binary);
  stream.exceptions(std::ios::failbit | std::ios::badbit);
  uintmax_t size = 0;
  dispatcher.expand(Compression::zstd, packed, [&](std::string_view piece) {
    size += piece.size();
    if (size > limit) {
      throw DamagedData(fmt::format("it expands past {} bytes; decompress it with zstd -d", limit));
    }
    stream << piece;
  });
  stream.close();
}

/// Returns the name of the format.
std::string read_plain(const fs::path& path, Dispatcher& dispatcher) {
  const MappedFile file(path);
  const std::string_view bytes = file.text();
  if (bytes.starts_with(ros1_magic)) {
    read_ros1_bag(bytes, dispatcher);
    return "ros1";
  }
  if (bytes.starts_with(mcap_magic)) {
    read_mcap(bytes, dispatcher);
    return "mcap";
  }
  if (bytes.starts_with(ulog_magic)) {
    read_ulog(bytes, dispatcher);
    return "ulog";
  }
  if (bytes.starts_with(sqlite_magic)) {
    read_sqlite_bag(path, dispatcher);
    return "ros2";
  }
  throw DamagedData(bytes.empty() ? "the file is empty"
                                  : "not a ROS bag (2.0 or ROS 2), MCAP or ULog file");
}

std::string read_one_file(const fs::path& path, const Subscriber& subscribe,
                          std::vector<std::string>& warnings) {
  const MappedFile file(path);
  Dispatcher dispatcher(path, file.text().size(), subscribe, warnings);
  std::optional<TemporaryFolder> scratch;
  fs::path plain = path;
  try {
    if (file.text().starts_with(zstd_magic)) {
      plain = scratch.emplace().path() / "expanded";
      expand(file.text(), plain, dispatcher);
    }
    std::string format = read_plain(plain, dispatcher);
    dispatcher.finish();
    return format;
  } catch (const DamagedData& damage) {
    throw DamagedData(fmt::format("{}: {}", path.string(), damage.what()));
  }
}

}  // namespace

LogVisit visit_messages(const fs::path& path, const Subscriber& subscribe) {
  LogVisit visit{.format = "ros2"};
  if (path.filename() == "metadata.yaml")
    return visit_messages(fs::absolute(path).parent_path(), subscribe);
  if (!fs::is_directory(path)) {
    visit.format = read_one_file(path, subscribe, visit.warnings);
    return visit;
  }
  const Ros2Folder bag = read_ros2_folder(path, visit.warnings);
  // When a type is renamed, people mend the metadata and leave the storage as it is.
  const Subscriber retyped = [&](const Channel& channel) {
    const auto type = bag.types.find(channel.topic);
    const bool by_name = channel.encoding == Encoding::cdr && channel.definitions->empty();
    return subscribe(by_name && type != bag.types.end()
                         ? ros_channel(channel.topic, type->second, "cdr", std::nullopt)
                         : channel);
  };
  size_t unreadable = 0;
  for (const fs::path& file : bag.files) {
    try {
      read_one_file(file, retyped, visit.warnings);
    } catch (const DamagedData& damage) {
      if (++unreadable == bag.files.size()) throw;
      visit.warnings.push_back(fmt::format("{}; it was left out", damage.what()));
    }
  }
  return visit;
}

bool holds_messages(const fs::path& path) {
  static const std::set<std::string> extensions{".bag", ".db3", ".mcap", ".ulg", ".zstd"};
  if (fs::is_directory(path)) return is_ros2_folder(path);
  if (extensions.contains(extension_of(path)) || path.filename() == "metadata.yaml") return true;
  if (!fs::is_regular_file(path)) return false;
  const MappedFile file(path);
  return std::ranges::any_of(
      std::array{ros1_magic, mcap_magic, ulog_magic, sqlite_magic},
      [&](std::string_view magic) { return file.text().starts_with(magic); });
}

}  // namespace eyas
