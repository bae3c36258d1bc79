#include "eyas/robots/duckiebot/duckiebot.h"

#include <set>

#include <nlohmann/json.hpp>

#include "eyas/core/text.h"
#include "eyas/robots/duckiebot/figures.h"
#include "eyas/robots/duckiebot/network.h"
#include "eyas/robots/duckiebot/photographs/predict.h"
#include "eyas/robots/duckiebot/photographs/server.h"

namespace eyas::duckiebot {
namespace {

struct ReportOptions {
  fs::path images;
  std::vector<std::string> worlds{"towns"};
  std::vector<double> speeds_mps{0.4, 0.55};
  int poses = 3000;
  int lane_episodes = 0;

  void describe(Options& options) {
    options.add_choice("images", images, "A CSV file of labelled images to score on, if any",
                       {Album::stand_in});
    options.add_choice("worlds", worlds, "Compared beside `world`, at `speed_mps`",
                       built_in_towns());
    options.add("speeds_mps", speeds_mps,
                "Compared beside `speed_mps`, where the policy's range allows", {0.01, 2});
    options.add("poses", poses, "Simulated frames to score the pose on", {1, 1e6});
    options.add("lane_episodes", lane_episodes, "To score the outer and the inner lane on, each",
                {0, 1e6});
  }
};

class Duckiebot final : public Robot, public Vision {
 public:
  void describe(Options& options) override {
    drive_.describe(options);
    options.add_group("network", network_);
    fine_tuning_.describe(options, {Album::stand_in});
    options.add_group("report", report_);
  }

  void prepare() override { task_ = std::make_shared<DriveTask>(drive_); }
  std::shared_ptr<const Task> task() const override { return task_; }

  // A pose is learnt best from frames that have nothing in common. Duties need drives.
  std::shared_ptr<const Task> lessons() const override {
    if (!drive_.follower.estimates_pose()) return task_;
    return std::make_shared<DriveTask>(drive_, DriveTask::Kind::snapshots);
  }

  Network network() const override { return make_network(network_, drive_.follower); }

  std::map<std::string, Pilot> pilots() const override {
    return {{expert(), true_pose_pilot()}, {baseline(), blind_pilot()}};
  }
  std::string expert() const override { return "true-pose"; }
  std::string baseline() const override { return "blind"; }

  std::vector<Cell> cells() const override {
    std::vector<Cell> cells;
    const auto add = [&](const fs::path& world, double speed_mps) {
      const std::string name =
          (world.has_filename() ? world : world.parent_path()).stem().string() + " at " +
          format_number(speed_mps) + " m/s";
      if (!drive_.follower.allows_speed(speed_mps) ||
          std::ranges::count(cells, name, &Cell::name) > 0)
        return;
      DriveOptions options = drive_;
      options.world = world;
      options.speed_mps = speed_mps;
      cells.push_back({name, std::make_shared<DriveTask>(options)});
    };
    add(drive_.world, drive_.speed_mps);
    for (const double speed_mps : report_.speeds_mps) add(drive_.world, speed_mps);
    for (const std::string& world : report_.worlds) add(world, drive_.speed_mps);
    return cells;
  }

  void draw(const Evidence& evidence, Page& page) const override {
    draw_training_frames(drive_, page);
    draw_laps(evidence, page);
    if (!drive_.follower.estimates_pose()) return;
    const Policy& policy = *evidence.policy;
    draw_pose_errors(estimate_in_simulation(drive_, policy, evidence.seed, report_.poses), page);
    if (!report_.images.empty() && report_.images != Album::stand_in) {
      draw_album({report_.images, drive_, Purpose::evaluation}, policy, "From report.images.",
                 page);
    } else if (!fine_tuning_.labels.empty() && fine_tuning_.labels != Album::stand_in) {
      draw_album({fine_tuning_.labels, drive_, Purpose::training}, policy,
                 "It was fine-tuned on these, so others will fit less well.", page);
    } else {
      draw_album({Album::stand_in, drive_, Purpose::evaluation}, policy,
                 "These are simulated, since the recipe names no real frames in report.images.",
                 page);
    }
  }

  Json examine(const Policy& policy, uint64_t seed) const override {
    Json figures = Json::object();
    if (drive_.follower.estimates_pose()) add_pose_errors(policy, seed, figures);
    if (report_.lane_episodes > 0) add_lanes(policy, seed, figures);
    return figures;
  }

  Json predict(const Policy& policy, const std::vector<fs::path>& inputs,
               const Settings& settings) const override {
    return predict_poses(policy, inputs, settings);
  }

  const Vision* vision() const override { return this; }
  const FineTuningOptions& fine_tuning() const override { return fine_tuning_; }

  std::unique_ptr<LabelledImages> read_labels(const fs::path& path,
                                              Purpose purpose) const override {
    return std::make_unique<Album>(path, drive_, purpose);
  }

  void check_labels() const override {
    for (const fs::path& path : {fine_tuning_.labels, report_.images}) {
      if (!path.empty()) read_labels(path, Purpose::training);
    }
  }

  void serve_labelling(const Policy& policy, const LabellingRequest& request) const override {
    serve_labelling_page(policy, request);
  }

 private:
  void add_pose_errors(const Policy& policy, uint64_t seed, Json& figures) const {
    const auto add = [&](const std::string& prefix, const std::vector<Estimate>& estimates,
                         bool correlations = false) {
      for (const auto& [name, value] : summarise(estimates)) {
        if (name.find("_error_") != std::string::npos ||
            (correlations && name.ends_with("_correlation"))) {
          figures[prefix + name] = value;
        }
      }
    };
    const std::vector<Estimate> estimates =
        estimate_in_simulation(drive_, policy, seed, report_.poses);
    add("", estimates);
    for (const auto& [road, group] : by_road(estimates)) add(road + '_', group);
    figures["hidden_share"] =
        double(std::ranges::count(estimates, true, &Estimate::hidden)) / report_.poses;
    if (drive_.camera == "fleet" && drive_.calibration.intrinsics.empty()) {
      DriveOptions calibrated = drive_;
      calibrated.camera = "calibrated";
      add("calibrated_", estimate_in_simulation(calibrated, policy, seed, report_.poses));
    }
    if (report_.images.empty()) return;
    const Album album(report_.images, drive_, Purpose::evaluation);
    add(album.is_real() ? "real_" : "held_out_", album.estimates(policy, album.all_rows()), true);
  }

  void add_lanes(const Policy& policy, uint64_t seed, Json& figures) const {
    for (const std::string lane : {"outer", "inner"}) {
      DriveOptions options = drive_;
      options.lane = lane;
      const DriveTask task(options);
      const Json score =
          evaluate(task, policy_pilot(policy), {seed}, report_.lane_episodes).to_json(task);
      figures[lane + "_lane_success_rate"] = score["success_rate"];
      figures[lane + "_lane_laps"] = score["laps"];
    }
  }

  DriveOptions drive_;
  NetworkOptions network_;
  FineTuningOptions fine_tuning_;
  ReportOptions report_;
  std::shared_ptr<const DriveTask> task_;
};

}  // namespace

std::unique_ptr<Robot> make_robot() { return std::make_unique<Duckiebot>(); }

}  // namespace eyas::duckiebot
