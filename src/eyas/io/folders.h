#pragma once

#include "eyas/io/files.h"

namespace eyas {

/// A new folder of this user's own, which is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

/// Whether `path` exists and, with links followed, lies in `folder` or below it.
bool lies_within(const fs::path& path, const fs::path& folder);

}  // namespace eyas
