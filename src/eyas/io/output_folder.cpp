#include "eyas/io/output_folder.h"

#include <algorithm>
#include <fstream>
#include <utility>

namespace eyas {
namespace {

constexpr const char* marker = "unfinished";

}  // namespace

OutputFolder::OutputFolder(const fs::path& requested, const std::string& name,
                           std::vector<std::string> entries)
    : path_(is_unfinished(requested) ? requested : make_output_folder(requested, name)),
      lock_(path_),
      entries_(std::move(entries)) {
  clear_if_abandoned();
  make_output_folder(path_, name);  // Another command may have come and gone before the lock.
  // It is empty, so it cannot be half written. Without it, only a second try would be refused.
  const std::ofstream mark(path_ / marker);
}

OutputFolder::~OutputFolder() {
  std::error_code error;
  const auto count = std::distance(fs::directory_iterator(path_, error), {});
  if (count == 1 || fs::exists(path_ / entries_.back(), error)) fs::remove(path_ / marker, error);
}

bool OutputFolder::is_unfinished(const fs::path& folder) {
  return !folder.empty() && fs::exists(folder / marker);
}

void OutputFolder::clear_if_abandoned() const {
  if (!is_unfinished(path_) || fs::exists(path_ / entries_.back())) return;
  std::vector<fs::path> found(fs::directory_iterator(path_), {});
  std::erase(found, path_ / marker);
  const auto is_ours = [&](const fs::path& path) {
    const std::string name = path.filename();
    return std::ranges::count(entries_, name.substr(0, name.find(".part"))) > 0;
  };
  if (!std::ranges::all_of(found, is_ours)) return;
  for (const fs::path& path : found) fs::remove_all(path);
  fs::remove(path_ / marker);
}

}  // namespace eyas
