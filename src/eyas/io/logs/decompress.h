#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace eyas {

enum class Compression { none, bz2, lz4, zstd };

inline constexpr std::string_view zstd_magic = "\x28\xB5\x2F\xFD";

/// Throws DamagedData if `name` is not one that bags use.
Compression compression_named(std::string_view name);

/// Hands what `packed` holds to `write`, piece by piece. A stream that is cut off gives its whole
/// blocks. Throws DamagedData if it is corrupt.
void decompress(Compression compression, std::string_view packed,
                const std::function<void(std::string_view)>& write);

/// What `packed` holds, in `buffer` if it had to be decompressed. Memory grows with the data that
/// comes out, never by a stated size, and more than 1 GiB counts as damage.
std::string_view unpack(Compression compression, std::string_view packed, std::string& buffer);

}  // namespace eyas
