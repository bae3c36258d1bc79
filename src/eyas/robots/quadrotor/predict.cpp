#include "eyas/robots/quadrotor/predict.h"

#include <map>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/io/calibration.h"
#include "eyas/io/images.h"
#include "eyas/io/logs/messages.h"
#include "eyas/robots/quadrotor/onboard/navigator.h"
#include "eyas/robots/quadrotor/ros/replay.h"
#include "eyas/sim/threads.h"

namespace eyas::quadrotor {
namespace {

struct PredictOptions {
  Vector3d goal_m{10, 0, 0};
  double speed_mps = 1;
  Vector3d velocity_mps = Vector3d::Zero();
  double camera_pitch_deg = 0;
  bool along_ray = false;

  void describe(Options& options) {
    options.add_vector("goal_m", goal_m, "Forward, left and up from the robot", {-1e4, 1e4});
    options.add("speed_mps", speed_mps, "To fly at");
    options.add_vector("velocity_mps", velocity_mps, "That the robot has", {-20, 20});
    options.add("camera_pitch_deg", camera_pitch_deg, "Positive looks down", {-90, 90});
    options.add("along_ray", along_ray, "Pixels hold range along their ray");
  }
};

bool is_image(const fs::path& path) {
  return std::set<std::string>{".png", ".npy"}.contains(extension_of(path));
}

bool is_calibration(const fs::path& path) {
  return std::set<std::string>{".json", ".yaml", ".yml"}.contains(extension_of(path));
}

std::vector<fs::path> files_in(const fs::path& folder, bool (*wanted)(const fs::path&)) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (wanted(entry.path())) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

struct Calibration {
  fs::path path;
  Camera camera;
};

/// The calibration that was named, or else the one beside the image.
Calibration calibration_for(const fs::path& image, const std::vector<fs::path>& named) {
  const auto found =
      named.empty() ? files_in(fs::absolute(image).parent_path(), is_calibration) : named;
  if (found.size() != 1) {
    throw InputError(fmt::format(
        "{}: needs one calibration (camera_info YAML or Open3D JSON), among the inputs or beside "
        "it, but there are {}",
        image.string(), found.size()));
  }
  return {found.front(), read_calibration(found.front())};
}

DepthFrame read_frame(const fs::path& path, const Calibration& calibration,
                      const PredictOptions& options) {
  DepthFrame frame{.image = read_depth_image(path), .along_ray = options.along_ray};
  frame.camera = calibration.camera;
  if (!frame.image.metres.empty() &&
      (frame.image.width != frame.camera.width || frame.image.height != frame.camera.height)) {
    throw InputError(fmt::format("{}: {} x {} pixels, but {} is for {} x {}", path.string(),
                                 frame.image.width, frame.image.height, calibration.path.string(),
                                 frame.camera.width, frame.camera.height));
  }
  frame.world_from_optical.linear() =
      rotation_from_rpy(0, radians(options.camera_pitch_deg), 0) * body_from_forward_optical();
  return frame;
}

Json predict_one(const Policy& policy, const fs::path& image, const DepthFrame& frame,
                 const PredictOptions& options) {
  const Odometry odometry{.velocity_world = options.velocity_mps};
  Navigator navigator(OnboardOptions::from(policy.settings()), odometry);
  if (navigator.update(0, odometry, &frame, {options.goal_m, options.speed_mps})) {
    navigator.follow(policy.act(navigator.observation()));
  }

  constexpr int intervals = 12;
  Json rows;
  for (int i = 0; i <= intervals; ++i) {
    const double time_s = navigator.trajectory().duration_s() * i / intervals;
    const Motion motion = navigator.trajectory().at(time_s);
    const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4 + 0.0; };
    Json& row = rows.emplace_back(Json{{"image", image.string()}, {"t", rounded(time_s)}});
    for (const int axis : {0, 1, 2})
      row[std::string(1, "xyz"[axis])] = rounded(motion.position[axis]);
    for (const int axis : {0, 1, 2})
      row[std::string("v") + "xyz"[axis]] = rounded(motion.velocity[axis]);
    row["status"] = navigator.activity();
  }
  return rows;
}

}  // namespace

Json predict_trajectories(const Policy& policy, const std::vector<fs::path>& inputs,
                          const Settings& settings, const Say& say) {
  std::vector<fs::path> images;
  std::vector<fs::path> calibrations;
  std::vector<fs::path> logs;
  for (const fs::path& input : inputs) {
    if (!is_image(input) && holds_messages(input)) {
      logs.push_back(input);
    } else if (fs::is_directory(input)) {
      std::ranges::copy(files_in(input, is_image), std::back_inserter(images));
    } else {
      (is_calibration(input) ? calibrations : images).push_back(input);
    }
  }
  if (!logs.empty()) {
    if (logs.size() > 1 || !images.empty() || calibrations.size() > 1) {
      throw InputError("a log is replayed alone, or with one calibration");
    }
    std::optional<Camera> camera;
    if (!calibrations.empty()) camera = read_calibration(calibrations[0]);
    return replay_log(policy, logs[0], camera, settings, say);
  }
  if (images.empty()) throw InputError("the inputs hold no log, and no .png or .npy depth image");
  PredictOptions options;
  Options::of(options).apply(settings);

  std::map<fs::path, Calibration> by_folder;
  for (const fs::path& image : images) {
    if (by_folder.contains(image.parent_path())) continue;
    if (!fs::exists(image)) throw InputError(image.string() + ": no such file");
    by_folder[image.parent_path()] = calibration_for(image, calibrations);
  }
  std::vector<Json> by_image(images.size());
  parallel_for(std::ssize(images), [&](int64_t i) {
    const Calibration& calibration = by_folder.at(images[i].parent_path());
    by_image[i] =
        predict_one(policy, images[i], read_frame(images[i], calibration, options), options);
  });
  Json rows = Json::array();
  for (const Json& some : by_image) rows.insert(rows.end(), some.begin(), some.end());
  return rows;
}

}  // namespace eyas::quadrotor
