#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace eyas {

namespace fs = std::filesystem;

/// A whole file, mapped read-only. Throws InputError if it cannot be opened.
class MappedFile {
 public:
  explicit MappedFile(const fs::path& path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::span<const std::byte> bytes() const { return {static_cast<std::byte*>(address_), size_}; }
  std::string_view text() const { return {static_cast<char*>(address_), size_}; }

 private:
  void* address_ = nullptr;
  size_t size_ = 0;
};

/// Throws InputError if the file cannot be read or holds more than `limit_bytes`.
std::string read_file(const fs::path& path, size_t limit_bytes);

/// Has `write` fill a temporary file, then flushes it and renames it to `path`. Whatever happens,
/// `path` is either as it was or whole.
void write_atomically(const fs::path& path, const std::function<void(const fs::path&)>& write);

/// Writes `contents` atomically, making the folders that lead to `path`.
void write_file(const fs::path& path, std::string_view contents);

/// The extension of `path` in lower case, with its dot.
std::string extension_of(const fs::path& path);

/// Keeps other processes out of a folder until this object or its process ends.
class FolderLock {
 public:
  /// Throws InputError if another process holds the folder.
  explicit FolderLock(const fs::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

/// Makes a folder for results: `requested`, which must be new or empty, or if that is empty
/// `runs/<name>-<number>`, to which `runs/latest` then points.
fs::path make_output_folder(const fs::path& requested, const std::string& name);

}  // namespace eyas
