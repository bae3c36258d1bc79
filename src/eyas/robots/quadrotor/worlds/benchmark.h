#pragma once

#include <string>
#include <vector>

#include "eyas/core/random.h"
#include "eyas/robots/quadrotor/worlds/site.h"

// The worlds that policies are scored in. Their definitions are fixed, so that figures compare
// from one release to the next.

namespace eyas::quadrotor {

inline std::vector<std::string> benchmark_worlds() { return {"forest", "dense-forest", "blocks"}; }
inline Route benchmark_route() { return {{0, 0, 1.5}, {40, 0, 1.5}}; }
inline AlignedBox3d benchmark_bounds() { return {Vector3d(-10, -15, 0), Vector3d(50, 15, 4)}; }

Site draw_benchmark(const std::string& world, const Route& route, Random& random);

}  // namespace eyas::quadrotor
