#include "eyas/pipeline/recipe.h"

#include <algorithm>

#include "eyas/core/embedded.h"
#include "eyas/core/settings.h"
#include "eyas/core/text.h"
#include "eyas/io/yaml.h"

namespace eyas {

const EmbeddedFiles& built_in_recipes();

namespace {

constexpr Range any_seed{0, std::numeric_limits<int>::max()};

Settings read_with_bases(const std::string& name, const fs::path& folder, const Registry& robots,
                         int depth) {
  constexpr int max_depth = 16;
  if (depth > max_depth) throw InputError(name + ": its chain of bases never ends");
  const auto built_in = built_in_recipes().find(name + ".yaml");
  if (built_in == built_in_recipes().end() && !fs::is_regular_file(folder / name)) {
    std::vector<std::string> names = robots.names();
    if (std::ranges::count(names, name) > 0) return {{"robot", {name}, name}};
    for (const auto& [file, text] : built_in_recipes()) names.push_back(fs::path(file).stem());
    throw InputError("'" + name + "' is neither a file nor a built-in recipe; the nearest is '" +
                     nearest_name(name, names) + "'");
  }
  const YamlFile file = built_in == built_in_recipes().end() ? YamlFile(folder / name)
                                                             : YamlFile(built_in->second, name);
  Settings own = file.settings(file.root());
  const auto base = std::ranges::find(own, "base", &Setting::key);
  if (base == own.end()) return own;
  const Settings inherited =
      read_with_bases(join(base->values, ", "), base->base, robots, depth + 1);
  own.erase(base);
  return amended(inherited, own);
}

}  // namespace

void EvaluationOptions::describe(Options& options) {
  options.add("episodes", episodes, "In each cell; 0 means every listed task, or else 100",
              {0, 1e6});
  options.add("seed", seed, "Of the worlds, which no seed trains on", any_seed);
  options.add("record", record, "`evaluate --out` also writes each episode as MCAP");
}

int64_t EvaluationOptions::episode_count(const Task& task) const {
  if (episodes > 0) return episodes;
  return task.episode_count() > 0 ? task.episode_count() : 100;
}

Recipe::Recipe(const Registry& robots, const Settings& settings) {
  for (const Setting& setting : settings) {
    if (setting.key == "robot") robot_name = join(setting.values, ", ");
    if (setting.key == "format" && parse_number(join(setting.values, ",")) > format_version) {
      throw InputError(setting.origin + ": this format needs a newer Eyas");
    }
  }
  if (robot_name.empty()) {
    throw InputError("a recipe needs a 'robot' (" + join(robots.names(), ", ") +
                     ") or a 'base' recipe");
  }
  robot_ = robots.make(robot_name);
  options().apply(settings);
}

Recipe Recipe::prepared(const Registry& robots, const Settings& settings) {
  Recipe recipe(robots, settings);
  recipe.prepare();
  return recipe;
}

Settings Recipe::read(const std::string& name_or_file, const Registry& robots,
                      const fs::path& relative_to) {
  return read_with_bases(name_or_file, relative_to, robots, 0);
}

void Recipe::prepare() {
  robot_->prepare();
  robot_->task();  // Refuses what cannot be done before anything is written.
}

ArraySpecs Recipe::sample_specs() const {
  const Network network = robot_->network();
  ArraySpecs specs = network.sample_specs();
  if (!imitation.has_verdicts()) return specs;
  if (network.candidate_count() == 1) {
    throw InputError(
        "imitation.method=eil learns a cost for each action, so it needs a network that scores "
        "several");
  }
  specs["verdict"] = {Dtype::uint8, {}};
  return specs;
}

Options Recipe::options() const {
  // One description serves setting and printing, so it cannot be const.
  auto& self = const_cast<Recipe&>(*this);
  Options options;
  options.add("format", self.format_, "The version of this file's layout", {1, format_version});
  options.add("robot", self.robot_name, "Which robot learns");
  options.add("seed", self.seed, "Of all that is random in learning", any_seed);
  options.add_choice("method", self.method, "From an expert, or from rewards as `rl` says",
                     {"imitation", "ppo", "sac", "search"});
  robot_->describe(options);
  options.add_group("imitation", self.imitation);
  options.add_group("training", self.training);
  options.add_group("rl", self.rl);
  options.add_group("evaluation", self.evaluation);
  return options;
}

std::string Recipe::to_yaml() const { return format_yaml(options()); }

}  // namespace eyas
