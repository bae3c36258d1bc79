#include "eyas/robots/quadrotor/worlds/benchmark.h"

#include "eyas/robots/quadrotor/worlds/scatter.h"

namespace eyas::quadrotor {

Site draw_benchmark(const std::string& world, const Route& route, Random& random) {
  constexpr double keep_clear_m = 2;
  Scatter scatter(benchmark_bounds(), route, keep_clear_m, random);
  if (world == "blocks") {
    constexpr double per_m3 = 0.01;
    constexpr Range height_m{-1, 5};
    scatter.poisson(per_m3 * (height_m.high - height_m.low), [&](const Vector3d& ground) {
      scatter.add_block(ground + Vector3d(0, 0, random.uniform(height_m)), {0.5, 3});
    });
  } else {
    scatter.poisson(world == "forest" ? 0.04 : 0.1,
                    [&](const Vector3d& ground) { scatter.add_trunk(ground, 0.3, radians(10)); });
  }
  return scatter.finish();
}

}  // namespace eyas::quadrotor
