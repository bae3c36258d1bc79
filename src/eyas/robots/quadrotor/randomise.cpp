#include "eyas/robots/quadrotor/randomise.h"

#include <algorithm>

namespace eyas::quadrotor {

void Randomisation::describe(Options& options) {
  options.add("clutter", clutter, "Share of training flights in random clutter, not in `world`",
              {0, 1});
  options.add("airframe", airframe, "Spread of inertia, lag and drag; half of it for mass",
              {0, 0.5});
  options.add("camera", camera, "Share of training flights with another camera", {0, 1});
  options.add("start", start, "Share that start turned aside, and moving if there is room", {0, 1});
}

void Randomisation::vary(Airframe& nominal, Random& random) const {
  nominal.mass_kg *= 1 + random.symmetric(airframe / 2);
  nominal.inertia_kgm2 *= 1 + random.symmetric(airframe);
  nominal.motor_lag_s *= 1 + random.symmetric(airframe);
  nominal.drag_per_s *= 1 + random.symmetric(airframe);
}

void Randomisation::vary(DepthCamera& nominal, Random& random) const {
  if (!random.chance(camera)) return;
  nominal.fov_deg *= random.uniform(0.65, 1.1);
  nominal.height = std::max(2, int(nominal.height * random.uniform(0.75, 1.1)));
  nominal.rpy_deg += Vector3d{random.symmetric(2), random.symmetric(5), random.symmetric(2)};
  nominal.latency_s = random.uniform(0, std::max(0.11, nominal.latency_s));
  nominal.min_range_m = random.uniform(0.1, std::max(0.45, nominal.min_range_m));
  nominal.range_m *= random.uniform(0.4, 1.15);
  nominal.far_is_zero = random.chance(0.7);
  nominal.noise_per_m *= random.uniform(0, 2);
  nominal.missing =
      std::min(0.9, nominal.missing + random.symmetric(0.05) + (random.chance(0.2) ? 0.2 : 0));
  if (random.chance(0.5)) {
    nominal.edge_missing = random.uniform();
    nominal.holes = random.uniform(0, 2);
  }
}

void Randomisation::vary_start(FlightPlan& plan, Random& random) const {
  if (!random.chance(start)) return;
  const Route& route = plan.site.route;
  const double heading_rad = azimuth(route.goal_world - route.start_world) + random.symmetric(0.4);
  plan.start.orientation() = Eigen::AngleAxisd(heading_rad, Vector3d::UnitZ());

  constexpr double reaction_s = 0.7;
  const double speed_mps =
      std::min(plan.rules.speed_mps, route.distance_m() / 2) * random.uniform(0.3, 1.05);
  const Vector3d velocity = speed_mps * direction_from_angles(heading_rad, random.symmetric(0.1));
  if (!plan.site.scene->sweep_hits(route.start_world, route.start_world + reaction_s * velocity,
                                   1.5 * plan.rules.robot_radius_m)) {
    plan.start.velocity() = velocity;
  }
}

double draw_speed(const OnboardOptions& onboard, Random& random) {
  // Slow flight is slowed-down flight at about 2 m/s, so it has few new sights for its many steps.
  const double slowest = onboard.speed_range_mps[0];
  const double fastest = onboard.speed_range_mps[1];
  const double ordinary = std::clamp(2.0, slowest, fastest);
  if (random.chance(0.04)) return random.uniform(slowest, ordinary);
  return std::min(fastest,
                  ordinary + 1.12 * (fastest - ordinary) * std::pow(random.uniform(), 1.7));
}

}  // namespace eyas::quadrotor
