#include <nlohmann/json.hpp>

#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"
#include "eyas/io/bridge.h"
#include "eyas/pipeline/run_report.h"

namespace eyas {
namespace {

/// With `--seed` choosing the world, as it does for `evaluate`.
Recipe prepare_recipe(const std::string& name, Invocation invocation, const WorldFlags& flags) {
  for (Setting& setting : invocation.settings) {
    if (setting.key == "seed") setting.key = "evaluation.seed";
  }
  Recipe recipe = load_recipe(name, invocation, flags);
  recipe.prepare();
  return recipe;
}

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
    const Recipe recipe = prepare_recipe(recipe_, rest, flags_);
    const auto task = recipe.robot().task();
    service.seed = recipe.evaluation.seed;
    service.episodes = recipe.evaluation.episode_count(*task);
    if (!ros_.empty()) {
      service.connect = [&] {
        return connect_to_ros(std::stoi(ros_), remappings_, {}, invocation.robots.host.say);
      };
      if (!invocation.out.empty()) make_output_folder(invocation.out, "");
    }

    const std::optional<Score> score = recipe.robot().serve(service);
    if (!score || score->outcomes.empty()) return;
    Json metrics{{"format", Recipe::format_version}};
    metrics.update(score->to_json(*task));
    if (!invocation.out.empty()) write_file(invocation.out / "metrics.json", format_json(metrics));
    invocation.finish(metrics, "success " + format_success(metrics) + '\n');
  }

 private:
  std::string recipe_;
  std::string ros_;
  std::vector<std::string> remappings_;
  WorldFlags flags_;
};

class Export final : public Verb {
 public:
  std::string name() const override { return "export"; }
  std::string help() const override { return "Write a world as a mesh, with settings for AirSim"; }
  std::vector<Argument> arguments() override { return flags_.after({recipe_argument(recipe_)}); }

  void run(const Invocation& invocation) override {
    const Recipe recipe = prepare_recipe(recipe_, invocation, flags_);
    const fs::path folder = make_output_folder(invocation.out, "export");
    recipe.robot().export_world(recipe.evaluation.seed, folder);
    invocation.finish({{"folder", folder.string()}}, folder.string() + '\n');
  }

 private:
  std::string recipe_;
  WorldFlags flags_;
};

}  // namespace

std::unique_ptr<Verb> make_serve_verb() { return std::make_unique<Serve>(); }
std::unique_ptr<Verb> make_export_verb() { return std::make_unique<Export>(); }

}  // namespace eyas
