#include "eyas/pipeline/recipe.h"

#include <algorithm>

#include "eyas/core/embedded.h"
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
  Settings settings = read_with_bases(join(base->values, ", "), base->base, robots, depth + 1);
  own.erase(base);
  settings.insert(settings.end(), own.begin(), own.end());
  return settings;
}

}  // namespace

void ImitationOptions::describe(Options& options) {
  options.add_choice("method", method, "Who flies after the first round, which is the expert's",
                     {"cloning", "dagger"});
  options.add("rounds", rounds, "Of collecting and then training", {1, 99});
  options.add("samples_per_round", samples_per_round, "Labels from the expert", {1, 1e9});
  options.add("shard_samples", shard_samples, "In each npz file", {1, 1e6});
  options.add("validation_samples", validation_samples, "From separate worlds", {1, 1e7});
  options.add("validation_episodes", validation_episodes, "Flown after each round", {1, 1e5});
  options.add("expert_share", expert_share,
              "The expert flies this share of steps, to the power of the round", {0, 1});
}

void EvaluationOptions::describe(Options& options) {
  options.add("episodes", episodes, "In each cell; 0 means every listed task, or else 100",
              {0, 1e6});
  options.add("seed", seed, "Of the worlds, which no seed trains on", any_seed);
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

Settings Recipe::read(const std::string& name_or_file, const Registry& robots) {
  return read_with_bases(name_or_file, {}, robots, 0);
}

void Recipe::prepare() {
  robot_->prepare();
  robot_->task();  // Refuses what cannot be done before anything is written.
}

Options Recipe::options() const {
  // One description serves setting and printing, so it cannot be const.
  auto& self = const_cast<Recipe&>(*this);
  Options options;
  options.add("format", self.format_, "The version of this file's layout", {1, format_version});
  options.add("robot", self.robot_name, "Which robot learns");
  options.add("seed", self.seed, "Of all that is random in learning", any_seed);
  robot_->describe(options);
  options.add_group("imitation", self.imitation);
  options.add_group("training", self.training);
  options.add_group("evaluation", self.evaluation);
  return options;
}

std::string Recipe::to_yaml() const { return format_yaml(options()); }

}  // namespace eyas
