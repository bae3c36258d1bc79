#pragma once

#include "eyas/io/files.h"
#include "eyas/io/maps/geometry.h"

namespace eyas {

bool is_mesh(const fs::path& path);

/// The triangles of every node of a scene, through Assimp, which may open no file outside the
/// scene's folder. With `raw_axes`, an up axis that the file declares is ignored.
/// Assimp runs isolated, since it believes a file's counts. Throws InputError.
Geometry read_mesh(const fs::path& path, bool raw_axes);

}  // namespace eyas
