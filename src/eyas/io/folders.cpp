#include "eyas/io/folders.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <unistd.h>

namespace eyas {

TemporaryFolder::TemporaryFolder() {
  std::string pattern = fs::temp_directory_path() / "eyas-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make " + pattern);
  }
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  const fs::path root = fs::canonical(folder.empty() ? "." : folder);
  return !error && std::ranges::mismatch(root, real).in1 == root.end();
}

}  // namespace eyas
