#include <atomic>
#include <iostream>

#include <nanobind/stl/variant.h>
#include <nlohmann/json.hpp>

#include "bindings.h"
#include "callables.h"
#include "eyas/learn/export.h"
#include "eyas/pipeline/collection.h"
#include "eyas/pipeline/evaluation.h"
#include "eyas/robots/built_in/robots.h"
#include "eyas/sim/threads.h"

namespace eyas::python {
namespace {

using Assignments = std::vector<std::string>;
using Specs = std::map<std::string, std::pair<std::string, Shape>>;
using Inputs = std::map<std::string, nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>>;

/// What `find_pilot` knows by name, or a function.
using AnyPilot = std::variant<std::string, nb::callable>;

std::atomic<bool> trusts_recipes = false;

Registry robots() {
  Registry registry = built_in_robots();
  registry.host = {[](const std::string& text) { std::cerr << "eyas: " + text + '\n'; },
                   trusts_recipes};
  return registry;
}

Settings with(Settings settings, const Assignments& assignments) {
  for (const std::string& text : assignments) settings.push_back(parse_setting(text, "options"));
  return settings;
}

Specs convert(const ArraySpecs& specs) {
  Specs converted;
  for (const auto& [name, spec] : specs) converted[name] = {name_of(spec.dtype), spec.shape};
  return converted;
}

Recipe read_recipe(const std::string& name, const Assignments& assignments) {
  return Recipe::prepared(robots(), with(Recipe::read(name, robots()), assignments));
}

Pilot make_pilot(const Recipe& recipe, const AnyPilot& pilot) {
  const auto* name = std::get_if<std::string>(&pilot);
  return name != nullptr ? find_pilot(recipe, *name) : callable_pilot(std::get<1>(pilot));
}

/// The progress of work that Ctrl-C may end.
void heed_signals(const std::string& /*stage*/, int64_t /*done*/, int64_t /*total*/) {
  const nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

std::string evaluate_named(const std::string& pilot, const Assignments& assignments,
                           const fs::path& out) {
  const Entrant entrant = Entrant::load(pilot, robots(), with({}, assignments));
  return format_json(evaluate_pilot(entrant, out, heed_signals));
}

std::string evaluate_callable(const Recipe& recipe, const nb::callable& pilot,
                              const fs::path& out) {
  Json metrics;
  on_this_thread([&] {
    metrics = evaluate_pilot(recipe, callable_pilot(pilot), out, heed_signals, /*traced=*/true);
  });
  return format_json(metrics);
}

std::vector<fs::path> collect(const Recipe& recipe, const fs::path& out, const AnyPilot& expert,
                              const std::optional<AnyPilot>& learner,
                              const std::optional<nb::callable>& gate) {
  const auto is_callable = [](const AnyPilot& pilot) { return pilot.index() == 1; };
  const bool calls_python = gate || is_callable(expert) || (learner && is_callable(*learner));
  const auto crew_for = [&](int round) {
    // Round 0 would be the expert's alone.
    Crew crew = make_crew(recipe, learner ? std::max(round, 1) : 0);
    crew.traced = calls_python;
    crew.expert = make_pilot(recipe, expert);
    if (learner) crew.learners.push_back(make_pilot(recipe, *learner));
    if (gate) install_gate(*gate, crew);
    return crew;
  };
  if (!calls_python) return add_round(recipe, out, crew_for, heed_signals);
  std::vector<fs::path> shards;
  on_this_thread([&] { shards = add_round(recipe, out, crew_for, heed_signals); });
  return shards;
}

void export_network(const fs::path& network, const Recipe& recipe, const fs::path& out) {
  write_file(out, adopt_network(network, *recipe.robot().task(), recipe.options()));
}

NumpyArray run_policy(const Policy& policy, const Inputs& inputs, const std::string& output) {
  Arrays batch;
  for (const auto& [name, array] : inputs) batch[name] = view_of(array);
  Array result;
  {
    const nb::gil_scoped_release release;
    result = policy.run(batch, output);
  }
  return to_numpy(result);
}

std::map<std::string, std::vector<std::string>> options_of(const Policy& policy) {
  std::map<std::string, std::vector<std::string>> options;
  for (const Setting& setting : policy.settings()) options[setting.key] = setting.values;
  return options;
}

}  // namespace

void bind_stages(nb::module_& module) {
  nb::class_<Recipe>(module, "Recipe")
      .def_prop_ro("expert", [](const Recipe& self) { return self.robot().expert(); })
      .def_prop_ro("action_size",
                   [](const Recipe& self) { return self.robot().task()->action_size(); })
      .def_prop_ro("observation_specs", [](const Recipe& self) {
        return convert(self.robot().task()->observation_specs());
      });
  nb::class_<Policy>(module, "Policy")
      .def_prop_ro("input_specs", [](const Policy& self) { return convert(self.input_specs()); })
      .def_prop_ro("options", options_of)
      .def("run", run_policy);

  module.def("robots", [] { return robots().names(); });
  module.def("trusts", [] { return trusts_recipes.load(); });
  module.def("set_trust", [](bool trust) { trusts_recipes = trust; });
  module.def("read_recipe", read_recipe, WithoutGil());
  module.def("load_policy", load_policy, WithoutGil());
  module.def("evaluate_named", evaluate_named, WithoutGil());
  module.def("evaluate_callable", evaluate_callable, WithoutGil());
  module.def("collect", collect, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
             nb::arg().none(), WithoutGil());
  module.def("export_network", export_network, WithoutGil());
}

}  // namespace eyas::python
