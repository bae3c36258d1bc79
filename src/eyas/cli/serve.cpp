#include <nlohmann/json.hpp>

#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"
#include "eyas/io/bridge.h"
#include "eyas/io/output_folder.h"
#include "eyas/pipeline/records.h"
#include "eyas/pipeline/run_report.h"

namespace eyas {
namespace {

class Serve final : public Verb {
 public:
  std::string name() const override { return "serve"; }
  std::string help() const override { return "Offer the simulator as AirSim, or as a ROS node"; }
  std::vector<Argument> arguments() override {
    return flags_.after({recipe_argument(recipe_),
                         {"--ros", "1 or 2. Without it, AirSim's RPC is served", &ros_},
                         {"--remap", "FROM:=TO, for ROS 1", &remappings_}});
  }

  void run(const Invocation& invocation) override {
    if (!ros_.empty() && ros_ != "1" && ros_ != "2") throw InputError("--ros must be 1 or 2");
    if (!remappings_.empty() && ros_ != "1") throw InputError("--remap is for --ros 1");
    Service service;
    Invocation rest = invocation;
    rest.settings.clear();
    for (const Setting& setting : invocation.settings) {
      (setting.key.starts_with("serve.") ? service.settings : rest.settings).push_back(setting);
    }
    Recipe recipe = load_recipe(recipe_, seeding_worlds(rest), flags_);
    recipe.prepare();
    const auto task = recipe.robot().task();
    service.seed = recipe.evaluation.seed;
    service.episodes = recipe.evaluation.episode_count(*task);
    std::optional<OutputFolder> folder;
    if (!ros_.empty()) {
      service.connect = [&] {
        return connect_to_ros(std::stoi(ros_), remappings_, {}, invocation.robots.host.say);
      };
      if (!invocation.out.empty())
        folder.emplace(invocation.out, "", std::vector<std::string>{"metrics.json"});
    }

    const std::optional<Score> score = recipe.robot().serve(service);
    if (!score || score->outcomes.empty()) return;
    const Json metrics = make_record(score->to_json(*task));
    if (!invocation.out.empty()) write_file(invocation.out / "metrics.json", format_json(metrics));
    invocation.finish(metrics, "success " + format_success(metrics) + '\n');
  }

 private:
  std::string recipe_;
  std::string ros_;
  std::vector<std::string> remappings_;
  WorldFlags flags_;
};

}  // namespace

std::unique_ptr<Verb> make_serve_verb() { return std::make_unique<Serve>(); }

}  // namespace eyas
