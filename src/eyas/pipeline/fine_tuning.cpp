#include "eyas/pipeline/fine_tuning.h"

#include <nlohmann/json.hpp>

#include "eyas/learn/batches.h"
#include "eyas/learn/collect.h"
#include "eyas/learn/dataset.h"
#include "eyas/learn/export.h"
#include "eyas/pipeline/checked_export.h"
#include "eyas/pipeline/checkpoint.h"
#include "eyas/pipeline/records.h"
#include "eyas/pipeline/stored_weights.h"
#include "eyas/robots/vision.h"
#include "eyas/sim/threads.h"
#include "eyas/train/trainer.h"

namespace eyas {
namespace {

/// Of each kind, in memory. A longer fit passes over them again.
constexpr int64_t most_samples = 8000;

/// Far past the shards of any round.
constexpr int64_t rehearsal_shard = int64_t{1} << 42;

class FineTuner {
 public:
  FineTuner(const Recipe& recipe, const RunFolder& run, const Progress& progress)
      : recipe_(recipe),
        progress_(progress),
        options_(vision_of(recipe.robot()).fine_tuning()),
        images_(vision_of(recipe.robot()).read_labels(options_.labels, Purpose::training)),
        network_(recipe.robot().network()),
        sample_count_(std::min(most_samples, int64_t{options_.steps} * options_.batch_size)),
        start_(options_.from_scratch ? network_.initial_weights(random(Purpose::weights))
                                     : read_weights(run, network_)) {
    if (!options_.rehearse) return;
    const Robot& robot = recipe.robot();
    simulated_ =
        collect_shard(*robot.lessons(), {robot.pilots().at(robot.expert())},
                      {uint64_t(recipe.seed), Purpose::training, rehearsal_shard, sample_count_});
  }

  void write_to(const RunFolder& run) const {
    // Neighbouring frames are nearly alike, so what is left out is one stretch and not a sample.
    const std::vector<int64_t> rows = images_->all_rows();
    const auto left_out = size_t(options_.held_out * double(rows.size()));
    const LabelledImages::Rows fitted = std::span(rows).first(rows.size() - left_out);
    const LabelledImages::Rows scored = std::span(rows).last(left_out);
    Arrays weights = fit(fitted, "Fine-tuning");
    Json results = make_record({{"images", rows.size()}});
    if (left_out > 0) {
      results["before"] = images_->score(policy_of(start_), scored);
      results["after"] = images_->score(policy_of(weights), scored);
      results["refitted"] = options_.refit;
      if (options_.refit) weights = fit(rows, "Fine-tuning on all images");
    }
    write_file(run.policy(), onnx_of(weights));
    write_file(run.fine_tuning(), format_json(results));
    Checkpoint{.state = weights}.write(run.fine_tuned());  // Last, since it marks this as done.
  }

 private:
  Random random(Purpose purpose) const { return {uint64_t(recipe_.seed), purpose, 1}; }

  std::string onnx_of(const Arrays& weights) const {
    return export_policy(network_, weights, recipe_.options());
  }
  Policy policy_of(const Arrays& weights) const { return Policy::from_bytes(onnx_of(weights)); }

  Arrays fit(LabelledImages::Rows rows, const std::string& stage) const {
    std::vector<int64_t> repeated(sample_count_);
    for (size_t i = 0; i < repeated.size(); ++i) repeated[i] = rows[i % rows.size()];
    std::vector<Arrays> sources{
        images_->samples(policy_of(start_), repeated, random(Purpose::training))};
    if (options_.rehearse) {
      Arrays& rehearsed = sources.emplace_back();
      for (const auto& [name, spec] : network_.sample_specs())
        rehearsed[name] = simulated_.at(name);
    }

    TrainingOptions training = recipe_.training;
    training.learning_rate = options_.learning_rate;
    training.schedule = "cosine";
    Trainer trainer(network_, training, start_, parallel_for);
    Shuffle shuffle(sample_count_, sample_count_, random(Purpose::batches));
    for (int64_t step = 0; step < options_.steps; ++step) {
      const auto batch = shuffle.deal(step * options_.batch_size, options_.batch_size);
      const double done = (double(step) + 0.5) / options_.steps;
      trainer.step(
          int(sources.size()), [&](int part) { return gather_rows(sources[part], batch); },
          training.rate_at(done, done));
      progress_(stage, step + 1, options_.steps);
    }
    require_faithful_export(onnx_of(trainer.weights()), trainer,
                            gather_rows(sources[0], shuffle.deal(0, options_.batch_size)));
    return trainer.weights();
  }

  const Recipe& recipe_;
  const Progress& progress_;
  const FineTuningOptions& options_;
  std::unique_ptr<LabelledImages> images_;
  Network network_;
  int64_t sample_count_;
  Arrays start_;
  Arrays simulated_;
};

}  // namespace

void fine_tune(const Recipe& recipe, const RunFolder& run, const Progress& progress) {
  const Vision* vision = recipe.robot().vision();
  if (vision == nullptr || vision->fine_tuning().labels.empty() || fs::exists(run.fine_tuned()))
    return;
  FineTuner(recipe, run, progress).write_to(run);
}

}  // namespace eyas
