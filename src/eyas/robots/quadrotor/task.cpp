#include "eyas/robots/quadrotor/task.h"

#include "eyas/robots/quadrotor/airsim/client.h"
#include "eyas/robots/quadrotor/identification.h"
#include "eyas/robots/quadrotor/worlds/benchmark.h"
#include "eyas/robots/quadrotor/worlds/clutter.h"

namespace eyas::quadrotor {
namespace {

/// Separate streams, so that a change to one part of an episode leaves the others as they were.
enum Stream : uint64_t {
  site_stream,
  variation_stream,
  error_stream,
  sensor_stream,
  landmark_stream
};

/// Changes only what the user has not.
void apply_real_camera(FlightOptions& options) {
  const FlightOptions standard;
  const auto replace = [](double& value, double usual, double real) {
    if (value == usual) value = real;
  };
  replace(options.camera.fov_deg, standard.camera.fov_deg, 79);
  replace(options.camera.range_m, standard.camera.range_m, 6);
  replace(options.camera.latency_s, standard.camera.latency_s, 0.1);
  replace(options.odometry_drift, standard.odometry_drift, 0.01);
  options.camera.far_is_zero = true;
}

/// For learning they are moved about, so that the policy heeds where they are now.
Landmarks place_landmarks(const std::vector<double>& coordinates_m, bool learning, Random random) {
  const Vector3d shift_m{random.symmetric(4), random.symmetric(3), 0};
  Landmarks landmarks;
  for (size_t i = 0; i < coordinates_m.size(); i += 3) {
    landmarks.positions_world.emplace_back(Vector3d(&coordinates_m[i]) +
                                           double(learning) * shift_m);
  }
  return landmarks;
}

}  // namespace

void FlightOptions::describe(Options& options) {
  options.add_choice("world", world, "A scene file, a map, or a built-in world",
                     benchmark_worlds());
  options.add("tasks", tasks, "A CSV file of starts and goals to evaluate on");
  options.add_group("map", map);
  options.add("speed_mps", speed_mps, "The speed to evaluate at", {0.01, 100});
  options.add_choice("conditions", conditions,
                     "real-camera has other defaults: 79 degrees, 0 beyond 6 m, 100 ms, 1% drift",
                     {"standard", "real-camera"});
  options.add("mass_error", mass_error, "The true mass is off by up to this share", {0, 0.5});
  options.add("odometry_drift", odometry_drift, "Share of the distance flown", {0, 0.1});
  options.add("hover_s", hover_s, "How long a flight goes on after it arrives", {0, 600});
  options.add("landmarks_m", landmarks_m, "x, y and z of each place to keep in view", {-1e7, 1e7});
  options.add("model", model, "A folder from `eyas identify`, which replaces `airframe`");
  options.add_group("onboard", onboard);
  options.add_group("airframe", airframe);
  options.add_group("gains", gains);
  options.add_group("camera", camera);
  options.add_group("randomise", randomise);
  options.add_group("reward", reward);
}

FlightTask::FlightTask(FlightOptions options, std::shared_ptr<const World> world)
    : options_(std::move(options)), world_(std::move(world)) {
  options_.airframe.check();
  options_.onboard.require_speed(options_.speed_mps);
  if (options_.conditions == "real-camera") apply_real_camera(options_);
  if (options_.landmarks_m.size() % 3 != 0) {
    throw InputError("landmarks_m has " + std::to_string(options_.landmarks_m.size()) +
                     " numbers, but each landmark takes three: x, y and z");
  }
}

std::vector<std::string> FlightTask::figure_names() const {
  std::vector<std::string> names = Judge::figure_names();
  names.emplace_back(Visibility::path_figure);
  if (!options_.landmarks_m.empty()) names.emplace_back(Visibility::landmark_figure);
  return names;
}

std::unique_ptr<Episode> FlightTask::start(const EpisodeSetup& setup) const {
  return std::make_unique<Flight>(plan(setup), setup, setup.random().fork(sensor_stream));
}

FlightPlan FlightTask::plan(const EpisodeSetup& setup) const {
  Random for_site = setup.random().fork(site_stream);
  Random for_variation = setup.random().fork(variation_stream);
  Random for_errors = setup.random().fork(error_stream);
  const bool learning = setup.purpose != Purpose::evaluation;
  const Randomisation& randomise = options_.randomise;

  FlightPlan plan;
  plan.rules = {options_.speed_mps, options_.airframe.radius_m};
  plan.believed_airframe = options_.airframe;
  plan.gains = options_.gains;
  plan.reward = options_.reward;
  plan.camera = options_.camera;
  plan.onboard = options_.onboard;
  plan.landmarks =
      place_landmarks(options_.landmarks_m, learning, setup.random().fork(landmark_stream));
  if (learning) {
    plan.rules.speed_mps = draw_speed(options_.onboard, for_variation);
    plan.rules.arrival_radius_m = Navigator::final_approach_m;
    if (!options_.identified) randomise.vary(plan.believed_airframe, for_variation);
    randomise.vary(plan.camera, for_variation);
  } else {
    plan.rules.hover_s = options_.hover_s;
  }
  plan.site = learning && !options_.airsim && for_variation.chance(randomise.clutter)
                  ? draw_clutter(plan.rules.speed_mps, for_site)
                  : world_->site(setup, for_site);

  Airframe airframe = plan.believed_airframe;
  if (options_.identified) {
    airframe = options_.identified->draw(for_errors);
    plan.residual_world = [model = options_.identified](const State& state) {
      return model->residual_world(state);
    };
  }
  airframe.mass_kg *= 1 + for_errors.symmetric(options_.mass_error);
  plan.dynamics = std::make_shared<RotorDynamics>(airframe);
  const Vector3d drift{for_errors.normal(), for_errors.normal(), for_errors.normal()};
  plan.drift_per_m = options_.odometry_drift * drift.normalized();

  const Route& route = plan.site.route;
  plan.start = hovering(airframe, route.start_world, azimuth(route.goal_world - route.start_world));
  if (learning) randomise.vary_start(plan, for_variation);
  if (options_.airsim) options_.airsim->take_over(plan);
  return plan;
}

}  // namespace eyas::quadrotor
