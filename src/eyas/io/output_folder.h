#pragma once

#include <string>
#include <vector>

#include "eyas/io/files.h"

namespace eyas {

/// A folder for results that take a while to write, held against other commands while this lives.
///
/// Until they are whole it is marked as unfinished. If their command is killed or fails, another
/// may therefore take the folder, provided that it holds nothing but what that one would write.
class OutputFolder {
 public:
  /// Takes a folder as `make_output_folder` does. `entries` name all the files and folders that
  /// will be written into it, and the last is the file whose presence means that they are whole.
  OutputFolder(const fs::path& requested, const std::string& name,
               std::vector<std::string> entries);
  ~OutputFolder();
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

  const fs::path& path() const { return path_; }

  static bool is_unfinished(const fs::path& folder);

 private:
  void clear_if_abandoned() const;

  fs::path path_;
  FolderLock lock_;
  std::vector<std::string> entries_;
};

}  // namespace eyas
