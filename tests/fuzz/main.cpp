#include <cstdint>
#include <fstream>

#include "eyas/core/error.h"
#include "eyas/io/folders.h"
#include "fuzz/fuzzer.h"

namespace eyas::fuzz {

fs::path as_file(std::string_view bytes, const fs::path& name) {
  static const TemporaryFolder folder;
  std::ofstream(folder.path() / name, std::ios::binary) << bytes;
  return folder.path() / name;
}

}  // namespace eyas::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer calls these.

/// The first argument is the folder of the corpus, which gets the seeds, or an input to repeat.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  if (*count < 2 || eyas::fs::is_regular_file((*arguments)[1])) return 0;
  const eyas::fs::path corpus = (*arguments)[1];
  int index = 0;
  for (const std::string& seed : eyas::fuzz::seeds()) {
    eyas::write_file(corpus / ("seed-" + std::to_string(index++)), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
  eyas::fuzz::consume({reinterpret_cast<const char*>(data), size});
  return 0;
} catch (const eyas::InputError&) {
  return 0;
}

// NOLINTEND(readability-identifier-naming)
