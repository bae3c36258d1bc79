#include "eyas/pipeline/model_stage.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "eyas/identify/metrics.h"
#include "eyas/identify/model_folder.h"
#include "eyas/pipeline/identification_report.h"
#include "eyas/robots/modelling.h"

namespace eyas {
namespace {

bool is_finished(const fs::path& model) { return fs::exists(model / "metrics.json"); }

bool holds_the_files_of(const fs::path& folder, const fs::path& other) {
  return std::ranges::all_of(fs::directory_iterator(other), [&](const fs::directory_entry& file) {
    const fs::path twin = folder / file.path().filename();
    return fs::exists(twin) && MappedFile(twin).text() == MappedFile(file).text();
  });
}

}  // namespace

OutputFolder take_model_folder(const fs::path& requested) {
  return {requested,
          "model",
          {"model.npz", "model.json", gp_model_folder, "report.html", "metrics.json"}};
}

Json write_identification(const fs::path& folder, const Identification& result) {
  save_model(folder, {result.spec, result.belief, result.models.back().model});
  if (result.spec.equations) {
    const Model& gp = std::ranges::find(result.models, "gp", &ScoredModel::name)->model;
    save_model(folder / gp_model_folder, {result.spec, result.belief, gp, /*has_physics=*/false});
  }
  write_file(folder / "report.html", render_identification(result));
  Json metrics = metrics_of(result);
  write_file(folder / "metrics.json", format_json(metrics));
  return metrics;
}

void identify_round(const Recipe& recipe, const RunFolder& run, int round, const Pilot* pilot,
                    const fs::path& model, const Registry& robots, const Progress& progress) {
  if (is_finished(model)) return;
  const fs::path spec =
      recipe.robot().modelling()->log_flights(run.logs(), recipe.seed, round, pilot);
  const auto find = [&](const Setting& robot) { return robots.make_equations(robot); };
  write_identification(model, identify(read_spec(spec, {}, find), progress));
}

void share_model(const Recipe& recipe, const RunFolder& run, const RunFolder& other) {
  const Modelling* modelling = recipe.robot().modelling();
  if (modelling == nullptr || modelling->rounds() != 1 || is_finished(run.model()) ||
      !is_finished(other.model()))
    return;
  modelling->log_flights(run.logs(), recipe.seed, 0, nullptr);
  if (!holds_the_files_of(run.logs(), other.logs())) return;
  const fs::path partial = run.path / "model.partial";
  fs::remove_all(partial);
  fs::copy(other.model(), partial, fs::copy_options::recursive);
  fs::remove_all(run.model());
  fs::rename(partial, run.model());
}

void require_model(const Recipe& recipe, const fs::path& out, const std::string& name) {
  const Modelling* modelling = recipe.robot().modelling();
  const auto shortfall = modelling != nullptr ? modelling->shortfall() : std::nullopt;
  if (!shortfall) return;
  const fs::path path = make_output_folder(out, name) / "excitation.csv";
  write_file(path, shortfall->excitation_csv);
  throw InputError(shortfall->missing + ". Fly the commands in " + path.string() +
                   ", in as many pieces as the room needs, and identify again with those logs");
}

}  // namespace eyas
