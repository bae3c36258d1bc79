#include "eyas/io/npz.h"

#include "fuzz/fuzzer.h"

namespace eyas::fuzz {

std::vector<std::string> seeds() {
  const fs::path path = as_file("", "seed.npz");
  write_npz(path, {{"image", Array(Dtype::uint8, {2, 3, 5})},
                   {"cost", Array::of<double>({1.5, -2})},
                   {"scalar", Array(Dtype::int64, {})},
                   {"none", Array()}});
  const std::string archive(MappedFile(path).text());
  const size_t npy = archive.find("\x93NUMPY");
  return {archive, archive.substr(npy, archive.find("PK", npy) - npy)};
}

// Checksums hide the header of a copied array from the fuzzer, but not of a mapped or bare one.
void consume(std::string_view bytes) {
  if (bytes.starts_with('\x93')) {
    parse_npy(bytes);
    return;
  }
  const fs::path path = as_file(bytes, "a.npz");
  for (const auto& [name, array] : read_npz(path, Storage::mapped)) {
    EYAS_ASSERT(array.clone() == array);
    if (!array.shape().empty()) array.row_spec().byte_count();
  }
  read_npz(path, Storage::copied);
}

}  // namespace eyas::fuzz
