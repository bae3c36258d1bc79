#pragma once

#include <functional>
#include <string_view>

namespace eyas {

/// Hands each whole block of a bzip2 stream to `write`, once its checksum has been verified.
/// Throws DamagedData if the stream is corrupt, but not if it is only cut off.
///
/// With libbz2, decompression is 98% of the time that a bz2 bag takes to read. That library decodes
/// bit by bit and waits on memory for every byte; this decoder does neither.
void decompress_bzip2(std::string_view packed, const std::function<void(std::string_view)>& write);

}  // namespace eyas
