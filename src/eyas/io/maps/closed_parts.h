#pragma once

#include <vector>

#include "eyas/io/maps/geometry.h"

namespace eyas {

/// What the connected part of a mesh encloses.
enum class Enclosure : uint8_t { open, solid, cavity };

/// For each triangle, that of its part. Vertices at the same position count as one.
std::vector<Enclosure> find_enclosures(const Geometry& mesh);

}  // namespace eyas
