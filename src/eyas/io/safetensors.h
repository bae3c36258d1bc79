#pragma once

#include "eyas/core/array.h"
#include "eyas/io/files.h"

namespace eyas {

/// The float32 tensors of a safetensors file. Throws InputError.
Arrays read_safetensors(const fs::path& path);

}  // namespace eyas
