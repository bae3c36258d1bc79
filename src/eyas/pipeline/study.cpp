#include "eyas/pipeline/study.h"

#include <atomic>
#include <regex>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <yaml-cpp/yaml.h>

#include "eyas/core/embedded.h"
#include "eyas/core/settings.h"
#include "eyas/core/text.h"
#include "eyas/io/output_folder.h"
#include "eyas/io/yaml.h"
#include "eyas/pipeline/collection.h"
#include "eyas/pipeline/job.h"
#include "eyas/pipeline/model_stage.h"
#include "eyas/pipeline/orders.h"
#include "eyas/pipeline/provenance.h"
#include "eyas/pipeline/records.h"
#include "eyas/pipeline/statistics.h"
#include "eyas/pipeline/study_report.h"
#include "eyas/sim/threads.h"

namespace eyas {

const EmbeddedFiles& built_in_studies();

namespace {

constexpr size_t max_cells = 1000;

struct Plan {
  std::string question;
  std::vector<std::string> variants;
  std::vector<int> seeds{0, 1, 2};
  std::string compare;  ///< A figure in which each variant is paired with the first, seed by seed.
  bool timed = false;   ///< Cells then run one at a time, and share nothing.
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, question, variants, seeds, compare, timed)

fs::path plan_path(const fs::path& folder) { return folder / "study.json"; }

Plan read_plan(const fs::path& folder) try {
  return read_record(plan_path(folder));
} catch (const Json::exception& error) {
  throw InputError(plan_path(folder).string() + ": not a whole study: " + error.what());
}

/// A variant's name becomes a folder's.
RunFolder cell_of(const fs::path& folder, const std::string& variant, int seed) {
  if (variant.size() > 64 || !std::regex_match(variant, std::regex(R"(\w[\w.+=-]*)"))) {
    throw InputError("the variant '" + variant +
                     "' must be named with up to 64 letters, digits and . + = - _");
  }
  return {folder / "cells" / fmt::format("{}-seed{}", variant, seed)};
}

YamlFile open_study(const std::string& name) {
  if (const auto found = built_in_studies().find(name + ".yaml");
      found != built_in_studies().end()) {
    return {found->second, name};
  }
  if (fs::is_regular_file(name)) return YamlFile(name);
  std::vector<std::string> names;
  for (const auto& [file, text] : built_in_studies()) names.push_back(fs::path(file).stem());
  throw InputError("'" + name + "' is neither a file nor one of the studies " + join(names, ", "));
}

/// Each later variant's figure less the first's, as a mean over seeds with its interval.
Json pair_with_first(const fs::path& folder, const Plan& plan, const Json& rows) {
  const size_t seeds = plan.seeds.size();
  const auto figure = [&](size_t row) {
    if (!rows[row].value(plan.compare, Json()).is_number()) {
      std::vector<std::string> names;
      for (const auto& [name, value] : rows[row].items()) {
        if (value.is_number()) names.push_back(name);
      }
      throw InputError(
          fmt::format("{}: it compares '{}', which is not a figure of its runs; the nearest is "
                      "'{}'. Mend that there, and resume",
                      plan_path(folder).string(), plan.compare, nearest_name(plan.compare, names)));
    }
    return rows[row][plan.compare].get<double>();
  };
  Json differences = Json::array();
  for (size_t variant = 1; variant < plan.variants.size(); ++variant) {
    std::vector<double> paired(seeds);
    for (size_t i = 0; i < seeds; ++i) paired[i] = figure(variant * seeds + i) - figure(i);
    const auto [low, high] = mean_interval95(paired);
    differences.push_back({{"variant", plan.variants[variant]},
                           {"less", plan.variants[0]},
                           {"figure", plan.compare},
                           {"mean", (low + high) / 2},
                           {"interval95", {low, high}}});
  }
  return differences;
}

}  // namespace

fs::path create_study(const std::string& name_or_file, const Registry& robots,
                      const Settings& overrides, const fs::path& out) {
  const YamlFile file = open_study(name_or_file);
  Plan plan;
  std::string recipe;
  std::string mappings;
  Options options;
  options.add("question", plan.question, "");
  options.add("recipe", recipe, "");
  options.add("compare", plan.compare, "");
  options.add("timed", plan.timed, "");
  options.add("seeds", plan.seeds, "", {0, std::numeric_limits<int>::max()});
  // Read apart, but named here so that a misspelling of them is recognised.
  options.add("set", mappings, "");
  options.add("variants", mappings, "");
  options.apply(file.settings(file.root(), {"set", "variants"}));
  for (const Setting& setting : overrides) {
    if (setting.key == "seed") options.apply({"seeds", setting.values, setting.origin});
  }
  const YAML::Node variants = file.root()["variants"];
  if (recipe.empty() || !variants || !variants.IsMap() || variants.size() == 0 ||
      plan.seeds.empty()) {
    throw InputError(name_or_file +
                     ": a study needs a 'recipe', a mapping of 'variants', and a seed");
  }
  if (plan.seeds.size() < 2) plan.compare.clear();  // One seed gives no interval.
  if (variants.size() * plan.seeds.size() > max_cells) {
    throw InputError(fmt::format("{}: is over the limit of {} cells", name_or_file, max_cells));
  }

  const auto settings_in = [&](const YAML::Node& node) {
    return node && !node.IsNull() ? file.settings(node) : Settings();
  };
  std::map<fs::path, Settings> cells;
  for (const auto& variant : variants) {
    const std::string& name = plan.variants.emplace_back(variant.first.Scalar());
    Settings settings = Recipe::read(recipe, robots, fs::path(name_or_file).parent_path());
    for (const Settings& more :
         {settings_in(file.root()["set"]), overrides, settings_in(variant.second)})
      settings = amended(settings, more);
    Recipe::prepared(robots, settings).sample_specs();
    for (const int seed : plan.seeds) {
      settings.push_back({"seed", {std::to_string(seed)}, name_or_file});
      if (!cells.emplace(cell_of({}, name, seed).path, settings).second) {
        throw InputError(
            fmt::format("{}: '{}' with seed {} is given twice", name_or_file, name, seed));
      }
    }
  }

  const OutputFolder folder(out, "study-" + fs::path(name_or_file).stem().string(),
                            {origin_file, "cells", plan_path({})});
  mark_origin(folder.path());
  for (const auto& [path, settings] : cells)
    create_run({robots, settings}, {Job::Stages::score}, folder.path() / path, "");
  write_file(plan_path(folder.path()), format_json(make_record(plan)));
  return folder.path();
}

bool is_study(const fs::path& folder) { return fs::exists(plan_path(folder)); }

void finish_cells(const fs::path& folder, const Registry& robots, Share share,
                  const Progress& progress) {
  const auto plan = read_plan(folder);
  const auto recipe_of = [&](const RunFolder& run) {
    return Recipe(robots, stored_settings(run, robots));
  };
  const int64_t variants = std::ssize(plan.variants);
  const int64_t first = share.first_of(std::ssize(plan.seeds) * variants);
  const int64_t total = share.size_of(std::ssize(plan.seeds) * variants);

  // Seeds share nothing, so they run side by side. A seed's variants share what they can.
  std::atomic<int64_t> done = 0;
  progress("Study", 0, total);
  const auto finish_seed = [&](int64_t i) {
    std::vector<RunFolder> finished;
    for (int64_t cell = std::max(first, i * variants);
         cell < std::min(first + total, (i + 1) * variants); ++cell) {
      const RunFolder run = cell_of(folder, plan.variants[cell % variants], plan.seeds[i]);
      const Recipe recipe = recipe_of(run);
      for (const RunFolder& other : finished) {
        share_shards(recipe, run, recipe_of(other), other);
        share_model(recipe, run, other);
      }
      finish_run(run, robots, no_progress);
      if (!plan.timed) finished.push_back(run);
      progress("Study", ++done, total);
    }
  };
  if (!plan.timed) return parallel_for(std::ssize(plan.seeds), finish_seed);
  for (int64_t i = 0; i < std::ssize(plan.seeds); ++i) finish_seed(i);
}

Json finish_study(const fs::path& folder, const Registry& robots, const Progress& progress) {
  const FolderLock lock(folder);
  check_links(folder, robots.host);
  const auto plan = read_plan(folder);
  share_out(make_order(Errand::study, nullptr, folder), [&](Share share) {
    finish_cells(folder, robots, share, progress);
    return Json();
  });

  Json metrics = make_record({{"rows", Json::array()}});
  std::vector<Variant> variants;
  for (const std::string& name : plan.variants) {
    Variant& variant = variants.emplace_back(name);
    for (const int seed : plan.seeds) {
      const RunFolder run = cell_of(folder, name, seed);
      Json& row = metrics["rows"].emplace_back(Json{{"variant", name}, {"seed", seed}});
      row.update(read_record(run.metrics()));
      const Checkpoint checkpoint = Checkpoint::read(run.checkpoint());
      if (plan.timed) row["cpu_s"] = checkpoint.cpu_s;
      variant.histories.push_back(checkpoint.history);
    }
  }
  if (!plan.compare.empty())
    metrics["differences"] = pair_with_first(folder, plan, metrics["rows"]);
  const RunFolder results{folder};
  write_file(results.report(), render_study(plan.question, metrics, variants));
  write_file(results.metrics(), format_json(metrics));
  return metrics;
}

}  // namespace eyas
