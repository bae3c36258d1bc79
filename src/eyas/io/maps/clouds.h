#pragma once

#include <string_view>

#include "eyas/io/maps/geometry.h"

namespace eyas {

/// The bytes of a PCD file: `ascii`, `binary` or `binary_compressed`. Throws InputError.
Geometry parse_pcd(std::string_view bytes);

/// The bytes of a PLY file, with or without faces. Unlike Assimp, this keeps the double precision
/// that UTM coordinates need. Throws InputError.
Geometry parse_ply(std::string_view bytes);

}  // namespace eyas
