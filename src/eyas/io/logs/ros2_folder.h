#pragma once

#include <map>
#include <string>
#include <vector>

#include "eyas/io/files.h"

namespace eyas {

/// Whether `folder` holds a ROS 2 bag, finished or not.
bool is_ros2_folder(const fs::path& folder);

struct Ros2Folder {
  std::vector<fs::path> files;               ///< In order. None lies outside the folder.
  std::map<std::string, std::string> types;  ///< By topic, where `metadata.yaml` gives them.
};

Ros2Folder read_ros2_folder(const fs::path& folder, std::vector<std::string>& warnings);

}  // namespace eyas
