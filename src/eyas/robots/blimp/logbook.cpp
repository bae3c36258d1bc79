#include "eyas/robots/blimp/logbook.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "eyas/io/yaml.h"
#include "eyas/robots/blimp/equations.h"
#include "eyas/robots/blimp/excitation.h"
#include "eyas/robots/blimp/stand_in.h"

namespace eyas::blimp {
namespace {

constexpr std::string_view spec_yaml = R"(robot: blimp
airframe: vectored
parameters: {mass_kg: 0.184}
time: {column: t}
smoothing_s: 0.15
gp: {inducing_points: 128}
columns:
  position: [x, y, z]
  quaternion_xyzw: [qx, qy, qz, qw]
  inputs: {fans: fans, tilt: tilt, tail: tail}
)";

/// Rows of what motion capture saw. It has none while the markers are hidden.
class Log {
 public:
  static inline const int samples_per_step = MotionCapture::samples_in(stand_in_step_s);
  static inline const double sample_s = stand_in_step_s / samples_per_step;

  explicit Log(Random random) : capture_(sample_s, random) {}

  /// `commands` are those that hold from this pose until the next.
  void add(const Pose& truth, std::span<const double> commands) {
    const double time_s = sample_s * double(samples_++);
    const std::optional<Pose> seen = capture_.measure(truth);
    if (!seen) return;
    const Vector3d& p = seen->position_world;
    const Quaterniond& q = seen->world_from_body;
    text_ +=
        fmt::format("{:.5f},{:.5f},{:.4f}\n", time_s,
                    fmt::join(std::array{p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w()}, ","),
                    fmt::join(commands, ","));
  }

  const std::string& text() const { return text_; }

 private:
  MotionCapture capture_;
  int64_t samples_ = 0;
  std::string text_ = "t,x,y,z,qx,qy,qz,qw,fans,tilt,tail\n";
};

std::string log_excitation(const OnboardOptions& onboard, double duration_s, Random random) {
  Pose pose{{0, 0, 2}};
  const auto plant = make_stand_in({pose.position_world}, random.fork(0));
  Log log(random.fork(1));
  std::vector<Pose> path(Log::samples_per_step);
  for (const std::vector<double>& commands : excitation(onboard, duration_s, random.fork(2))) {
    EYAS_ASSERT(plant->fly(commands, path));
    for (const Pose& next : path) log.add(std::exchange(pose, next), commands);
  }
  return log.text();
}

std::string log_voyage(TaskOptions options, const Pilot& pilot, const EpisodeSetup& setup) {
  options.draught_mps = 0;  // A steady draught is the task's, and no part of the blimp.
  const auto voyage = BlimpTask(options, nullptr).start(setup);
  play(*voyage, pilot.join(*voyage));
  Log log(setup.random());
  for (const std::vector<double>& row : voyage->trace().rows) {
    log.add({Vector3d(&row[1]), Quaterniond(&row[4])},
            std::span(row).subspan(Voyage::first_command_column));
  }
  return log.text();
}

}  // namespace

void LoggingOptions::describe(Options& options) {
  options.add("excitation_s", excitation_s, "How long the first, open-loop flight lasts",
              {20, 36000});
  options.add(
      "rounds", rounds,
      "Each after the first adds the controller's own flights; 0 learns on the stand-in itself",
      {0, 20});
  options.add("flights", flights, "How many it adds", {1, 1000});
}

Spec stand_in_spec() {
  const YamlFile file(spec_yaml, "the stand-in");
  return make_spec("the stand-in", file.settings(file.root()),
                   [](const Setting&) { return make_equations(); });
}

fs::path log_stand_in(const LoggingOptions& logging, const TaskOptions& task,
                      const fs::path& folder, uint64_t seed, int round, const Pilot* pilot) {
  std::vector<std::string> names{"excitation.csv"};
  if (!fs::exists(folder / names[0])) {
    write_file(folder / names[0],
               log_excitation(task.onboard, logging.excitation_s, {seed, Purpose::identification}));
  }
  for (int index = 1; index <= round * logging.flights; ++index) {
    names.push_back(fmt::format("flight{:03}.csv", index));
    if (index <= (round - 1) * logging.flights || fs::exists(folder / names.back())) continue;
    write_file(
        folder / names.back(),
        log_voyage(
            task, *pilot,
            {.seed = seed, .purpose = Purpose::identification, .index = index, .traced = true}));
  }
  fs::path spec = folder / "identify.yaml";
  write_file(spec, fmt::format("{}train: [{}]\n", spec_yaml, fmt::join(names, ", ")));
  return spec;
}

}  // namespace eyas::blimp
