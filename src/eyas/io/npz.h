#pragma once

#include "eyas/core/array.h"
#include "eyas/io/files.h"

namespace eyas {

/// Writes an uncompressed archive that `numpy.load` opens, atomically. Equal arrays give equal
/// bytes.
void write_npz(const fs::path& path, const Arrays& arrays);

enum class Storage {
  copied,  ///< In memory, aligned, and checked against the archive's checksums.
  mapped,  ///< Read-only views of the file, reached through `bytes()` since they may be unaligned.
};

/// Reads what `write_npz`, `numpy.savez` or `numpy.savez_compressed` wrote. Compressed arrays are
/// always copied. Throws InputError for a damaged file or a type that `Dtype` lacks; nothing is
/// ever unpickled.
Arrays read_npz(const fs::path& path, Storage storage = Storage::copied);

/// A copy of the array in the bytes of an `.npy` file. Throws InputError.
Array parse_npy(std::string_view bytes);

}  // namespace eyas
