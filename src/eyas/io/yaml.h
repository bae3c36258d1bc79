#pragma once

#include <string>
#include <string_view>

#include <yaml-cpp/node/node.h>

#include "eyas/core/options.h"
#include "eyas/io/files.h"

namespace eyas {

/// A parsed YAML (or JSON) file whose top level is a mapping. All errors are InputErrors that
/// name the file and line.
class YamlFile {
 public:
  static constexpr size_t limit_bytes = 16 << 20;

  explicit YamlFile(const fs::path& path);
  YamlFile(std::string_view text, fs::path path);

  const YAML::Node& root() const { return root_; }

  /// `file:line` of a node of this file.
  std::string place_of(const YAML::Node& node) const;

  /// Flattens the mapping `node` into dotted keys, leaving out the keys in `except`, which the
  /// caller reads itself. A key that stands twice is refused.
  Settings settings(const YAML::Node& node, const std::vector<std::string>& except = {}) const;

 private:
  void flatten(const YAML::Node& mapping, const std::string& prefix,
               const std::vector<std::string>& except, Settings& flat) const;

  fs::path path_;
  YAML::Node root_;
};

/// Every option with its value and a comment, as YAML that sets the same values again.
std::string format_yaml(const Options& options);

}  // namespace eyas
