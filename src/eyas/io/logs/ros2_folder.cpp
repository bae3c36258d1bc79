#include "eyas/io/logs/ros2_folder.h"

#include <algorithm>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "eyas/core/error.h"
#include "eyas/io/folders.h"
#include "eyas/io/yaml.h"

namespace eyas {
namespace {

/// Where a file lies beside its compressed copy, only the file itself.
std::vector<fs::path> files_found(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const bool packed = extension_of(file) == ".zstd";
    const fs::path plain = packed ? folder / file.stem() : file;
    const bool storage = extension_of(plain) == ".db3" || extension_of(plain) == ".mcap";
    if (storage && !(packed && fs::exists(plain))) files.push_back(file);
  }
  // Shorter names first, so that part 10 follows part 9.
  std::ranges::sort(files, {}, [](const fs::path& file) {
    return std::pair(file.filename().string().find('.'), file);
  });
  return files;
}

/// Empty if the file is not a bag's metadata.
Ros2Folder read_metadata(const fs::path& path) {
  try {
    Ros2Folder bag;
    const YAML::Node information = YamlFile(path).root()["rosbag2_bagfile_information"];
    // Some versions put the bag's first name before each file's, and bags get renamed.
    for (const auto& name : information["relative_file_paths"]) {
      bag.files.push_back(path.parent_path() / fs::path(name.as<std::string>()).filename());
    }
    for (const auto& entry : information["topics_with_message_count"]) {
      const YAML::Node topic = entry["topic_metadata"];
      bag.types[topic["name"].as<std::string>()] = topic["type"].as<std::string>();
    }
    return bag;
  } catch (const YAML::Exception&) {
    return {};
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

bool is_ros2_folder(const fs::path& folder) {
  return fs::is_directory(folder) && !files_found(folder).empty();
}

Ros2Folder read_ros2_folder(const fs::path& folder, std::vector<std::string>& warnings) {
  const fs::path metadata = folder / "metadata.yaml";
  Ros2Folder bag = lies_within(metadata, folder) ? read_metadata(metadata) : Ros2Folder();
  std::vector<fs::path>& files = bag.files;
  if (files.empty()) {
    warnings.push_back(
        fmt::format("{}: missing or unreadable, as when a recording is cut off; all of the "
                    "folder's files were read",
                    metadata.string()));
    files = files_found(folder);
  }
  std::erase_if(files, [&](const fs::path& file) {
    if (lies_within(file, folder)) return false;
    warnings.push_back(
        fmt::format("{}: left out, as it is not in the bag's folder", file.string()));
    return true;
  });
  if (files.empty()) {
    throw InputError(fmt::format("{}: holds none of a bag's .db3 or .mcap files", folder.string()));
  }
  return bag;
}

}  // namespace eyas
