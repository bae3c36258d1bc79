#include "eyas/robots/duckiebot/task.h"

#include <algorithm>

#include "eyas/robots/duckiebot/town/map_file.h"

namespace eyas::duckiebot {
namespace {

/// Separate streams, so that a change to one part of an episode leaves the others as they were.
enum Stream : uint64_t { town_stream, pose_stream, motor_stream, camera_stream, scenery_stream };

const std::vector<std::string> lanes{"both", "outer", "inner"};

/// How far a real camera is from its calibration, and how far a robot's own is moved about in
/// training, as shares of the fleet's spread.
constexpr double calibration_error = 0.15;
constexpr double own_camera_spread = 0.4;

struct Placing {
  Route route;
  double along_m;
};

struct Wishes {
  const std::string& lane;
  double road_ahead_m;
  bool in_intersections;
};

/// A place drawn evenly by length of lane. If none meets the wishes, the nearest to them.
Placing draw_placing(const Town& town, const Wishes& wishes, Random& random) {
  constexpr int tries = 400;
  const double longest_leg_m = pi / 2 * (town.tile_m() / 2 + town.lane_offset_m());
  const std::vector<Tile> tiles = town.road_tiles();
  std::optional<Placing> best;
  double best_merit = -1;
  for (int i = 0; i < tries; ++i) {
    const Tile tile = tiles[random.below(tiles.size())];
    const auto heading = Side(random.below(4));
    const double along_m = random.uniform(0, longest_leg_m);
    if ((town.exits(tile) & exit_to(turned(heading, 2))) == 0) continue;
    Route route(town, tile, heading);
    const Route::Leg leg = route.leg_at(0);
    const bool in_lane =
        wishes.lane == "both" || route.lap_m() == 0 || route.is_outer() == (wishes.lane == "outer");
    if (along_m > leg.length_m || !in_lane) continue;
    const double merit = std::min((route.length_m() - along_m) / wishes.road_ahead_m, 1.0) +
                         double(wishes.in_intersections || !leg.intersection);
    if (merit <= best_merit) continue;
    best_merit = merit;
    best = {std::move(route), along_m};
    if (merit == 2) break;
  }
  if (!best) throw InputError("the map has no " + wishes.lane + " lane");
  return *std::move(best);
}

LanePose draw_lane_pose(DriveTask::Kind kind, bool learning, Random& random) {
  const auto within = [&](double d_m, double phi_deg) {
    return LanePose{random.symmetric(d_m), random.symmetric(radians(phi_deg))};
  };
  if (kind == DriveTask::Kind::drives) return within(0.05, 20);
  if (!learning) return within(0.1, 45);
  // Past the poses that are scored, so that their edge is no edge of what was learnt.
  return random.chance(0.7) ? within(0.13, 55) : within(0.07, 25);
}

Pilot pilot_of(LanePose (*believed)(const Drive&)) {
  return {[believed](const Episode& episode) -> Decide {
            return [believed, &drive = dynamic_cast<const Drive&>(episode)] {
              return Label{drive.follower().ideal_action(believed(drive))};
            };
          },
          false};
}

}  // namespace

void Randomisation::describe(Options& options) {
  options.add_choice("worlds", worlds, "Learnt in equally often, as is `world` if it is a file",
                     built_in_towns());
  options.add_choice("lane", lane, "Which way round a loop", lanes);
  options.add_choice("look", look, "varied is drawn afresh for every frame", style_names());
  options.add("camera", camera, "How much cameras differ, where 1 is as the fleet's do", {0, 2});
  options.add("calibrated", calibrated, "The share of them whose calibration is known", {0, 1});
  options.add("duration_s", duration_s, "Of a drive", {0.1, 600});
}

void DriveOptions::describe(Options& options) {
  options.add_choice("world", world, "A map file or folder, or a built-in town", built_in_towns());
  options.add("tasks", tasks, "Left empty: a drive has no goal");
  options.add_choice("lane", lane, "Which way round a loop to evaluate", lanes);
  options.add_choice("look", look, "Of the towns to evaluate in", style_names());
  options.add_choice("camera", camera,
                     "Without calibration files: any of the fleet's, the same with its "
                     "calibration known, or the median",
                     {"fleet", "calibrated", "reference"});
  options.add("speed_mps", speed_mps, "The true speed to evaluate at", {0.01, 100});
  options.add("duration_s", duration_s, "Of an episode", {0.1, 3600});
  options.add("rate_hz", rate_hz, "Of frames", {2, 100});
  options.add("gain_error", gain_error, "The motors' gain is off by up to this share", {0, 0.5});
  options.add("trim_error", trim_error, "And their trim by up to this", {0, 0.2});
  options.add_group("calibration", calibration);
  follower.describe(options);
  options.add_group("reward", reward);
  options.add_group("randomise", randomise);
}

DriveTask::DriveTask(DriveOptions options, Kind kind) : options_(std::move(options)), kind_(kind) {
  options_.follower.require_speed(options_.speed_mps);
  if (!options_.tasks.empty()) throw InputError("a Duckiebot has no goals, so it takes no tasks");
  if (std::ranges::count(built_in_towns(), options_.world.string()) == 0) {
    map_ = std::make_shared<Town>(read_map(options_.world));
  }
  own_rig_ = options_.calibration.read(options_.follower.view);
}

std::shared_ptr<const Town> DriveTask::draw_town(bool learning, Random& random) const {
  const std::vector<std::string>& worlds = options_.randomise.worlds;
  const size_t choice =
      learning ? random.below(std::max<size_t>(1, worlds.size() + (map_ ? 1 : 0))) : worlds.size();
  if (choice < worlds.size()) return std::make_shared<Town>(make_town(worlds[choice], random));
  return map_ ? map_ : std::make_shared<Town>(make_town(options_.world.string(), random));
}

void DriveTask::draw_camera(bool learning, DrivePlan& plan, Random& random) const {
  const Rig reference = options_.follower.view.reference();
  const Randomisation& randomise = options_.randomise;
  const double spread = learning ? randomise.camera : double(options_.camera != "reference");
  if (own_rig_) {
    plan.calibration = own_rig_;
    plan.rig =
        draw_rig(*own_rig_, learning ? spread * own_camera_spread : calibration_error, random);
    return;
  }
  plan.rig = draw_rig(reference, spread, random);
  if (learning ? random.chance(randomise.calibrated) : options_.camera == "calibrated") {
    plan.calibration = draw_rig(plan.rig, spread * calibration_error, random);
  }
}

DrivePlan DriveTask::plan(const EpisodeSetup& setup) const {
  Random for_town = setup.random().fork(town_stream);
  Random for_pose = setup.random().fork(pose_stream);
  Random for_motors = setup.random().fork(motor_stream);
  Random for_camera = setup.random().fork(camera_stream);
  const bool learning = setup.purpose != Purpose::evaluation;
  const bool snapshot = kind_ == Kind::snapshots;
  const Randomisation& randomise = options_.randomise;
  const FollowerOptions& follower = options_.follower;

  // A pose means the same at any speed. Duties do not, so a policy for them learns every speed.
  const double speed_mps =
      learning && !follower.estimates_pose()
          ? for_motors.uniform(follower.speed_range_mps[0], follower.speed_range_mps[1])
          : options_.speed_mps;
  const double duration_s = snapshot ? 0 : learning ? randomise.duration_s : options_.duration_s;
  const std::shared_ptr<const Town> town = draw_town(learning, for_town);
  const Wishes wishes{learning ? randomise.lane : options_.lane,
                      1 + (1 + options_.gain_error) * speed_mps * duration_s, learning};
  Placing placing = draw_placing(*town, wishes, for_pose);
  const Pose centre = placing.route.centre_at(placing.along_m);
  const LanePose lane = draw_lane_pose(kind_, learning, for_pose);

  DrivePlan plan{.town = town,
                 .route = std::move(placing.route),
                 .start_m = placing.along_m,
                 .start = {centre * Vector2d(0, lane.d_m), centre.yaw_rad + lane.phi_rad},
                 .speed_mps = speed_mps,
                 .duration_s = duration_s,
                 .rate_hz = options_.rate_hz,
                 .gain = 1 + for_motors.symmetric(options_.gain_error),
                 .trim = for_motors.symmetric(options_.trim_error),
                 .style = style_named(learning ? randomise.look : options_.look),
                 .restyled = snapshot || setup.purpose == Purpose::training,
                 .follower = follower,
                 .reward = options_.reward};
  draw_camera(learning, plan, for_camera);
  return plan;
}

std::unique_ptr<Episode> DriveTask::start(const EpisodeSetup& setup) const {
  return std::make_unique<Drive>(plan(setup), setup, setup.random().fork(scenery_stream));
}

Pilot true_pose_pilot() {
  return pilot_of([](const Drive& drive) { return drive.lane(); });
}

Pilot blind_pilot() {
  return pilot_of([](const Drive&) { return LanePose(); });
}

}  // namespace eyas::duckiebot
