#pragma once

#include "eyas/io/files.h"
#include "eyas/io/maps/geometry.h"

namespace eyas {

/// Writes a mesh whose z is up as binary glTF, in metres and with glTF's own y up.
void write_glb(const fs::path& path, const Geometry& mesh);

}  // namespace eyas
