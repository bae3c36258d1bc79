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

}  // namespace eyas
