#include "eyas/pipeline/job.h"

#include <nlohmann/json.hpp>

#include "eyas/io/npz.h"
#include "eyas/io/output_folder.h"
#include "eyas/learn/dataset.h"
#include "eyas/pipeline/collection.h"
#include "eyas/pipeline/evaluation.h"
#include "eyas/pipeline/fine_tuning.h"
#include "eyas/pipeline/learning.h"
#include "eyas/pipeline/methods.h"
#include "eyas/pipeline/model_stage.h"
#include "eyas/pipeline/provenance.h"
#include "eyas/pipeline/records.h"
#include "eyas/pipeline/run_report.h"
#include "eyas/pipeline/stored_weights.h"
#include "eyas/robots/vision.h"
#include "eyas/train/trainer.h"

namespace eyas {

NLOHMANN_JSON_SERIALIZE_ENUM(Job::Stages, {{Job::Stages::all, "all"},
                                           {Job::Stages::collect, "collect"},
                                           {Job::Stages::train, "train"},
                                           {Job::Stages::fine_tune, "fine_tune"},
                                           {Job::Stages::score, "score"}})

namespace {

Recipe read_recipe(const RunFolder& run, const Registry& robots) {
  return Recipe::prepared(robots, stored_settings(run, robots));
}

Checkpoint first_checkpoint(const Recipe& recipe, const Job& job) {
  Checkpoint start;
  if (job.stages == Job::Stages::collect) return start;
  const Network network = recipe.robot().network();
  if (job.from.empty()) {
    start.state = network.initial_weights({uint64_t(recipe.seed), Purpose::weights});
    return start;
  }
  const RunFolder from = RunFolder::existing(job.from);
  load_policy(from.path);  // Refuses a run that has not finished learning.
  start.state = read_weights(from, network);
  start.pretrained = true;
  if (job.stages == Job::Stages::fine_tune)
    start.history = Checkpoint::read(from.checkpoint()).history;
  return start;
}

Json basic_metrics(const Recipe& recipe) {
  return make_record({{"robot", recipe.robot_name}, {"seed", recipe.seed}});
}

Json learning_metrics(const Recipe& recipe, const RunFolder& run, const History& history) {
  if (history.labels.empty() || history.success_rate.empty()) {
    throw InputError(run.checkpoint().string() + ": holds no finished round");
  }
  Json metrics = basic_metrics(recipe);
  metrics["samples"] = int64_t(history.labels.back());
  if (!history.training_loss.empty() && !history.validation_loss.empty()) {
    metrics["training_loss"] = history.training_loss.back();
    metrics["validation_loss"] = history.validation_loss.back();
  }
  if (!history.training_return.empty()) metrics["training_return"] = history.training_return.back();
  metrics["validation_success_rate"] = history.success_rate.back();
  if (recipe.method == "imitation" && recipe.imitation.members() > 1)
    metrics["doubt_threshold"] = read_doubt_threshold(run);
  if (fs::exists(run.fine_tuning())) metrics["fine_tuning"] = read_record(run.fine_tuning());
  return metrics;
}

/// Labels that the expert gave, but that were not fit to learn from.
int64_t count_dropped(const RunFolder& run) {
  int64_t count = 0;
  std::error_code no_data;
  for (const auto& shard : fs::directory_iterator(run.data(), no_data)) {
    if (shard.path().extension() != ".npz") continue;
    const Arrays arrays = read_npz(shard, Storage::mapped);
    if (const auto found = arrays.find("dropped");
        found != arrays.end() && found->second.dtype() == Dtype::int64) {
      for (const int64_t some : found->second.to_vector<int64_t>()) count += some;
    }
  }
  return count;
}

Json write_metrics(const RunFolder& run, Json metrics) {
  if (const int64_t dropped = count_dropped(run); dropped > 0) metrics["dropped_labels"] = dropped;
  write_file(run.metrics(), format_json(metrics));
  return metrics;
}

Json evaluate_and_report(const Recipe& recipe, const RunFolder& run, const Registry& robots,
                         const Progress& progress) {
  learn_baseline(recipe, run, robots, progress);
  const Evidence evidence = gather_evidence(recipe, run, progress);
  const History history = Checkpoint::read(run.checkpoint()).history;
  Json metrics = learning_metrics(recipe, run, history);
  for (const CellResult& result : evidence.results) {
    Json& cell = metrics["cells"].emplace_back(Json{{"name", result.cell.name}});
    for (const auto& [pilot, score] : result.scores) cell[pilot] = score.to_json(*result.cell.task);
  }
  metrics.update(recipe.robot().examine(*evidence.policy, evidence.seed));
  metrics.update(recipe.robot().measure(evidence));
  write_file(run.report(), render_report(recipe, evidence, history));
  return write_metrics(run, metrics);
}

}  // namespace

RunFolder create_run(Recipe recipe, const Job& job, const fs::path& out, const std::string& name) {
  recipe.prepare();
  Trainer::require_device(recipe.training);
  require_method(recipe, job);
  require_model(recipe, out, name);
  if (const Vision* vision = recipe.robot().vision()) vision->check_labels();
  Json stored = make_record({{"stages", job.stages}, {"data", Json::array()}});
  Dataset dataset(recipe.sample_specs());
  for (const fs::path& path : job.data) {
    dataset.add(path);
    stored["data"].push_back(fs::canonical(path).string());
  }
  if (!job.data.empty() && dataset.size() == 0) throw InputError("the data holds no sample");
  if (!job.from.empty()) check_links(RunFolder::existing(job.from).path, recipe.robot().host);
  const Checkpoint start = first_checkpoint(recipe, job);

  const OutputFolder folder(out, name, {origin_file, "job.json", "checkpoints", "recipe.yaml"});
  RunFolder run{folder.path()};
  mark_origin(run.path);
  write_file(run.job(), format_json(stored));
  if (job.stages != Job::Stages::collect) start.write(run.checkpoint());
  write_file(run.recipe(), recipe.to_yaml());  // Last, since it makes the folder a run.
  return run;
}

Json finish_run(const RunFolder& run, const Registry& robots, const Progress& progress) {
  const FolderLock lock(run.path);
  check_links(run.path, robots.host);
  if (fs::exists(run.metrics())) return read_record(run.metrics());
  if (!fs::exists(run.job())) {
    throw InputError(run.path.string() + ": holds a recipe that was never started. Use `eyas run`");
  }
  const Recipe recipe = read_recipe(run, robots);
  const Json job = read_record(run.job());
  const auto stages = job.at("stages").get<Job::Stages>();
  if (stages == Job::Stages::collect) {
    Json metrics = basic_metrics(recipe);
    metrics["samples"] = recipe.imitation.samples_per_round;
    metrics["shards"] = collect_round(recipe, run, 0, {}, progress).size();
    return write_metrics(run, metrics);
  }
  if (stages != Job::Stages::fine_tune && !fs::exists(run.policy())) {
    const auto data = job.at("data").get<std::vector<std::string>>();
    for (const std::string& path : data) check_path(run, path, robots.host);
    learn_policy(recipe, run, {data.begin(), data.end()}, robots, progress);
  }
  fine_tune(recipe, run, progress);
  if (stages == Job::Stages::all) return evaluate_and_report(recipe, run, robots, progress);
  Json metrics = learning_metrics(recipe, run, Checkpoint::read(run.checkpoint()).history);
  if (stages == Job::Stages::score) {
    const Policy policy = load_policy(run.path);
    metrics.update(evaluate_pilot(recipe, policy_pilot(policy), {}, progress));
    metrics.update(recipe.robot().examine(policy, recipe.evaluation.seed));
  }
  return write_metrics(run, metrics);
}

Json report_run(const RunFolder& run, const Registry& robots, const Progress& progress) {
  const FolderLock lock(run.path);
  const Recipe recipe = read_recipe(run, robots);
  load_policy(run.path);  // Refuses a run that has not finished learning.
  fine_tune(recipe, run, progress);
  return evaluate_and_report(recipe, run, robots, progress);
}

}  // namespace eyas
