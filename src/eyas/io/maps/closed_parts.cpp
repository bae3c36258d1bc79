#include "eyas/io/maps/closed_parts.h"

#include <bit>
#include <numeric>

#include "eyas/core/random.h"

namespace eyas {
namespace {

uint64_t hash_of(uint64_t first, uint64_t second) {
  return Random(first, Purpose::validation, second).bits();
}

/// For each point, the index of the first at its position.
std::vector<uint32_t> weld(const std::vector<Vector3d>& points) {
  constexpr uint32_t vacant = UINT32_MAX;
  std::vector<uint32_t> table(std::bit_ceil(2 * points.size()), vacant);
  std::vector<uint32_t> welded(points.size());
  for (uint32_t i = 0; i < points.size(); ++i) {
    welded[i] = i;
    if (!points[i].allFinite()) continue;
    uint64_t slot = 0;
    // Adding zero turns -0 into 0.
    for (const double value : points[i]) slot = hash_of(slot, std::bit_cast<uint64_t>(value + 0.0));
    for (slot &= table.size() - 1; table[slot] != vacant && points[table[slot]] != points[i];) {
      slot = (slot + 1) & (table.size() - 1);
    }
    if (table[slot] == vacant) table[slot] = i;
    welded[i] = table[slot];
  }
  return welded;
}

class DisjointSets {
 public:
  explicit DisjointSets(size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  uint32_t root(uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  void join(uint32_t first, uint32_t second) { parents_[root(second)] = root(first); }

 private:
  std::vector<uint32_t> parents_;
};

}  // namespace

std::vector<Enclosure> find_enclosures(const Geometry& mesh) {
  const std::vector<uint32_t> welded = weld(mesh.points);
  DisjointSets parts(welded.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    parts.join(welded[a], welded[b]);
    parts.join(welded[a], welded[c]);
  }

  // A part is closed if each edge is run as often one way as the other. Then the edges' hashes
  // cancel, which takes no table of edges to find out.
  struct Sums {
    uint64_t edges = 0;
    double volume = 0;
  };
  std::vector<Sums> sums(welded.size());
  for (const Triangle& triangle : mesh.triangles) {
    const uint32_t part = parts.root(welded[triangle[0]]);
    for (int i = 0; i < 3; ++i) {
      const uint32_t from = welded[triangle[i]];
      const uint32_t to = welded[triangle[(i + 1) % 3]];
      sums[part].edges += hash_of(from, to) - hash_of(to, from);
    }
    const auto corner = [&](int i) -> Vector3d {
      return mesh.points[triangle[i]] - mesh.points[part];
    };
    sums[part].volume += corner(0).dot(corner(1).cross(corner(2)));
  }

  std::vector<Enclosure> enclosures(mesh.triangles.size(), Enclosure::open);
  for (size_t i = 0; i < enclosures.size(); ++i) {
    const Sums& sum = sums[parts.root(welded[mesh.triangles[i][0]])];
    if (sum.edges == 0) enclosures[i] = sum.volume > 0 ? Enclosure::solid : Enclosure::cavity;
  }
  return enclosures;
}

}  // namespace eyas
