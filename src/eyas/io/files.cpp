#include "eyas/io/files.h"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <system_error>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include "eyas/core/error.h"

namespace eyas {
namespace {

class Descriptor {
 public:
  explicit Descriptor(const fs::path& path) : value_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (value_ < 0) {
      throw InputError(
          fmt::format("{}: {}", path.string(), std::generic_category().message(errno)));
    }
  }
  ~Descriptor() {
    if (value_ >= 0) close(value_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int get() const { return value_; }
  int release() { return std::exchange(value_, -1); }

 private:
  int value_;
};

[[noreturn]] void fail(const std::string& action, const fs::path& path) {
  throw std::system_error(errno, std::generic_category(), action + ' ' + path.string());
}

/// Leaves `partial` empty. A writer that was killed may have left temporary files of its own, named
/// after that one, as libzip does.
void start_afresh(const fs::path& partial) {
  if (fs::remove(partial)) {
    const std::string prefix = partial.filename().string() + '.';
    for (const auto& entry : fs::directory_iterator(fs::absolute(partial).parent_path())) {
      if (entry.path().filename().string().starts_with(prefix)) fs::remove(entry);
    }
  }
  if (!std::ofstream(partial)) fail("cannot write", partial);
}

}  // namespace

MappedFile::MappedFile(const fs::path& path) {
  if (fs::exists(path) && !fs::is_regular_file(path)) {
    throw InputError(fmt::format("{}: not a regular file", path.string()));
  }
  const Descriptor file(path);
  size_ = fs::file_size(path);
  if (size_ == 0) return;
  address_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (address_ == MAP_FAILED) fail("cannot map", path);
}

MappedFile::~MappedFile() {
  if (size_ > 0) munmap(address_, size_);
}

std::string read_file(const fs::path& path, size_t limit_bytes) {
  const MappedFile file(path);
  if (file.text().size() > limit_bytes) {
    throw InputError(fmt::format("{}: {} bytes is over the limit of {}", path.string(),
                                 file.text().size(), limit_bytes));
  }
  return std::string(file.text());
}

void write_atomically(const fs::path& path, const std::function<void(const fs::path&)>& write) {
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  const fs::path partial = fs::path(path) += ".part";
  try {
    start_afresh(partial);
    write(partial);
    if (fsync(Descriptor(partial).get()) != 0) fail("cannot write", path);
    fs::rename(partial, path);
  } catch (...) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw;
  }
}

void write_file(const fs::path& path, std::string_view contents) {
  write_atomically(path, [&](const fs::path& partial) {
    std::ofstream stream(partial, std::ios::binary);
    stream << contents;
    stream.close();
    if (!stream) fail("cannot write", path);
  });
}

std::string extension_of(const fs::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

FolderLock::FolderLock(const fs::path& folder) {
  Descriptor opened(folder);
  // A command that was just killed takes a moment to let go, and so does one that is being refused.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
  while (flock(opened.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw InputError(fmt::format("{}: another command is writing to it", folder.string()));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  descriptor_ = opened.release();
}

FolderLock::~FolderLock() { close(descriptor_); }

fs::path make_output_folder(const fs::path& requested, const std::string& name) {
  if (!requested.empty()) {
    if (fs::exists(requested) && !(fs::is_directory(requested) && fs::is_empty(requested))) {
      throw InputError(
          fmt::format("{}: exists already, and results are never overwritten", requested.string()));
    }
    fs::create_directories(requested);
    return requested;
  }
  const fs::path runs = "runs";
  fs::create_directories(runs);
  for (int number = 1;; ++number) {
    const std::string leaf = fmt::format("{}-{}", name, number);
    if (!fs::create_directory(runs / leaf)) continue;
    // The link is a convenience, which some file systems cannot offer.
    std::error_code ignored;
    if (fs::is_symlink(runs / "latest")) fs::remove(runs / "latest", ignored);
    fs::create_directory_symlink(leaf, runs / "latest", ignored);
    return runs / leaf;
  }
}

}  // namespace eyas
