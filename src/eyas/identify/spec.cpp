#include "eyas/identify/spec.h"

#include <cmath>
#include <set>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "eyas/core/error.h"
#include "eyas/io/yaml.h"

namespace eyas {
namespace {

constexpr Index max_horizon_steps = 400;

/// The files that the last setting of `key` lists.
std::vector<fs::path> listed_paths(const Settings& settings, const std::string& key) {
  std::vector<fs::path> paths;
  if (const Setting* setting = last_setting(settings, key)) {
    for (const std::string& value : setting->values) {
      if (!value.empty()) paths.push_back((setting->base / value).lexically_normal());
    }
  }
  return paths;
}

/// `parameters.NAME` is a known value, or a guess and its spread.
void override_prior(Parameter& prior, const Setting& setting) {
  std::vector<double> numbers;
  Options options;
  options.add(setting.key, numbers, "");
  options.apply(setting);
  const auto [low, high] = prior.bounds;
  const bool known = numbers.size() == 1 && prior.bounds.contains(numbers[0]);
  const bool guessed =
      numbers.size() == 2 && numbers[0] > low && numbers[0] < high && numbers[1] >= 0;
  if (!known && !guessed) {
    throw InputError(
        fmt::format("{}: {} must be a known value or [guess, spread], with the value "
                    "between {} and {}",
                    setting.origin, setting.key, low, high));
  }
  prior.value = numbers[0];
  prior.spread = known ? 0 : numbers[1];
}

/// Applies the robot's own settings, and returns the others.
Settings configure_robot(Spec& spec, Equations& equations, Options& options) {
  equations.describe(options, spec.settings);
  Settings others;
  for (const Setting& setting : spec.settings) {
    if (options.find(setting.key) != nullptr) {
      options.apply(setting);
    } else {
      others.push_back(setting);
    }
  }
  try {
    spec.priors = priors_with_actuators(equations);
  } catch (const InputError& error) {
    throw InputError(spec.layout.origin + ": " + error.what());
  }
  spec.fit_horizon_s = equations.time_scales().horizon_s;
  return others;
}

void check(const Spec& spec) {
  const auto require = [&](bool condition, const std::string& cause) {
    if (!condition) throw InputError(spec.layout.origin + ": " + cause);
  };
  require(!spec.horizons_s.empty(), "horizons_s must list at least one horizon");
  for (const double horizon_s : spec.horizons_s) {
    require(std::abs(double(spec.steps_in(horizon_s)) * spec.step_s / horizon_s - 1) < 1e-3,
            fmt::format("horizons_s holds {}, which is not a multiple of step_s, {}", horizon_s,
                        spec.step_s));
  }
  require(
      std::ranges::adjacent_find(spec.horizons_s, std::greater_equal()) == spec.horizons_s.end(),
      "horizons_s must ascend");
  const double longest_s = std::max(spec.horizons_s.back(), spec.fit_horizon_s);
  require(spec.steps_in(longest_s) <= max_horizon_steps,
          fmt::format("a horizon of {} s is past the limit of {} steps of {} s", longest_s,
                      max_horizon_steps, spec.step_s));
  require(spec.layout.time_column.empty() || spec.layout.rate_hz == 0,
          "give time.column or time.rate_hz, not both");
  require(spec.space.is_body() || !spec.equations,
          "columns.states is for `robot: none`; a robot needs its position and attitude");
  std::set<fs::path> seen;
  for (const auto* logs : {&spec.train, &spec.test}) {
    for (const fs::path& log : *logs) {
      require(seen.insert(fs::absolute(log).lexically_normal()).second,
              log.string() + " is listed twice, so a model could be scored on what it has seen");
    }
  }
}

}  // namespace

Index Spec::steps_in(double duration_s) const {
  return std::max<Index>(std::lround(duration_s / step_s), 1);
}

Spec make_spec(const std::string& origin, const Settings& settings, const FindEquations& find) {
  const Setting* robot = last_setting(settings, "robot");
  if (robot == nullptr || robot->values.size() != 1) {
    throw InputError(origin + ": name the robot, or write `robot: none` to fit a GP alone");
  }
  Spec spec{.layout = {.origin = origin}, .settings = settings};
  Options options;
  Settings rest = settings;
  std::vector<std::string> robot_inputs;
  if (robot->values[0] != "none") {
    const std::shared_ptr<Equations> equations = find(*robot);
    rest = configure_robot(spec, *equations, options);
    robot_inputs = equations->input_names();
    spec.equations = equations;
  }

  spec.layout.add_names(robot_inputs, settings);
  spec.layout.describe(options);
  options.add("robot", spec.robot, "A robot, or none");
  options.add("step_s", spec.step_s, "The step over which the residual is learnt", {1e-3, 1e5});
  options.add("horizons_s", spec.horizons_s, "Where the models are scored", {1e-3, 1e7});
  options.add("fit_horizon_s", spec.fit_horizon_s, "Length of the fitted rollouts", {1e-3, 1e7});
  options.add("folds", spec.folds, "Parts of the training set that are held out in turn", {2, 20});
  options.add_group("gp", spec.gp);
  // These are read from their settings, which know the folder and the line.
  std::vector<std::string> unread;
  options.add("train", unread, "Logs to fit to");
  options.add("test", unread, "Logs to score on");
  for (const Parameter& prior : spec.priors) options.add("parameters." + prior.name, unread, "");
  options.apply(rest);

  for (Parameter& prior : spec.priors) {
    if (const Setting* setting = last_setting(settings, "parameters." + prior.name)) {
      override_prior(prior, *setting);
    }
  }
  spec.train = listed_paths(settings, "train");
  spec.test = listed_paths(settings, "test");
  std::vector<std::string> state_names;
  state_names.reserve(spec.layout.states.size());
  for (const NamedColumn& state : spec.layout.states) state_names.push_back(state.name);
  spec.space = StateSpace(state_names);
  check(spec);
  return spec;
}

Spec read_spec(const fs::path& path, const Settings& overrides, const FindEquations& find) {
  const YamlFile file(path);
  std::vector<std::string> lists;
  Settings items;
  for (const auto& entry : file.root()) {
    const YAML::Node list = entry.second;
    if (!list.IsSequence() || list.size() == 0 || !list[0].IsMap()) continue;
    lists.push_back(entry.first.Scalar());
    if (list.size() > max_list_items) {
      throw InputError(fmt::format("{}: '{}' is past the limit of {} items", file.place_of(list),
                                   lists.back(), max_list_items));
    }
    for (size_t i = 0; i < list.size(); ++i) {
      for (Setting& setting : file.settings(list[i])) {
        setting.key = fmt::format("{}.{}.{}", lists.back(), i + 1, setting.key);
        items.push_back(std::move(setting));
      }
    }
  }
  Settings settings = file.settings(file.root(), lists);
  std::ranges::move(items, std::back_inserter(settings));
  std::ranges::copy(overrides, std::back_inserter(settings));
  return make_spec(path.string(), settings, find);
}

}  // namespace eyas
