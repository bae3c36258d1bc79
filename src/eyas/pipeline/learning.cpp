#include "eyas/pipeline/learning.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <numeric>

#include <Eigen/Core>
#include <fmt/format.h>

#include "eyas/learn/batches.h"
#include "eyas/learn/dataset.h"
#include "eyas/learn/export.h"
#include "eyas/pipeline/checked_export.h"
#include "eyas/pipeline/checkpoint.h"
#include "eyas/pipeline/collection.h"
#include "eyas/sim/threads.h"
#include "eyas/train/trainer.h"

namespace eyas {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto checkpoint_interval = std::chrono::seconds(15);
constexpr int64_t smallest_part = 16;
constexpr int64_t validation_batch = 128;
constexpr int64_t max_validation_batches = 16;

class Learner {
 public:
  Learner(const Recipe& recipe, const RunFolder& run, const Progress& progress)
      : recipe_(recipe),
        run_(run),
        progress_(progress),
        network_(recipe.robot().network()),
        position_(Checkpoint::read(run.checkpoint())),
        training_(recipe.sample_specs()),
        validation_(recipe.sample_specs()) {
    for (int member = 0; member < recipe.imitation.members(); ++member) {
      trainers_.emplace_back(network_, recipe.training, state_of(member), parallel_for);
    }
  }

  void learn(const std::vector<fs::path>& data) {
    for (const fs::path& path : data) training_.add(path);
    for (const fs::path& path : collect_validation(recipe_, run_, progress_)) validation_.add(path);
    choose_validation();
    rounds_ = data.empty() ? recipe_.imitation.rounds : 1;
    for (int round = 0; round < rounds_; ++round) {
      if (data.empty()) {
        for (const fs::path& path :
             collect_round(recipe_, run_, round, current_policies(), progress_)) {
          training_.add(path);
        }
      }
      if (round < position_.round) continue;
      train_round();
      validate_round();
    }
    export_checked();
  }

 private:
  Random random(Purpose purpose) const { return {uint64_t(recipe_.seed), purpose}; }

  /// The policy's arrays go by their own names, and those of the ensemble's others by a prefix.
  static std::string prefix_of(size_t member) {
    return member == 0 ? "" : fmt::format("member{}.", member);
  }

  Arrays state_of(int member) const {
    const Arrays state = under_prefix(prefix_of(member), position_.state);
    return state.empty() ? network_.initial_weights(random(Purpose::weights).fork(member)) : state;
  }

  std::string onnx_of(const Trainer& trainer) const {
    return export_policy(network_, trainer.weights(), recipe_.options());
  }

  std::vector<std::string> current_policies() const {
    std::vector<std::string> policies;
    policies.reserve(trainers_.size());
    for (const Trainer& trainer : trainers_) policies.push_back(onnx_of(trainer));
    return policies;
  }

  /// For other rounds than this, it supposes that all add equal numbers of samples.
  int64_t steps_in(int64_t round) const {
    const TrainingOptions& options = recipe_.training;
    const int64_t samples = training_.size() * (round + 1) / (position_.round + 1);
    const double epochs = round + 1 == rounds_ ? options.final_epochs : options.epochs;
    return int64_t(std::ceil(epochs * double(samples) / options.batch_size));
  }

  void train_round() {
    const TrainingOptions& options = recipe_.training;
    const int64_t steps = steps_in(position_.round);
    int64_t steps_before = 0;
    int64_t steps_in_all = 0;
    for (int round = 0; round < rounds_; ++round) {
      if (round < position_.round) steps_before += steps_in(round);
      steps_in_all += steps_in(round);
    }
    const int64_t steps_per_note = std::max<int64_t>(1, steps_in_all / 80);
    const int64_t parts =
        options.device != "cpu"
            ? 1
            : std::clamp<int64_t>(options.batch_size / smallest_part, 1, thread_count());
    const std::string stage = "Training " + name_round(position_.round, rounds_);

    Shuffle shuffle(training_.size(), training_.window(),
                    random(Purpose::batches).fork(position_.round));
    auto saved_at = Clock::now();
    while (position_.step < steps) {
      const int64_t first = position_.step;
      double loss = 0;
      for (; position_.step < std::min(steps, first + steps_per_note); ++position_.step) {
        const auto indices = shuffle.deal(position_.step * options.batch_size, options.batch_size);
        const int64_t pass = position_.step * options.batch_size / training_.size();
        const auto make_part = [&](int part) {
          return training_part({indices.begin() + options.batch_size * part / parts,
                                indices.begin() + options.batch_size * (part + 1) / parts},
                               pass);
        };
        const double done = double(position_.step) + 0.5;
        const double rate = options.rate_at(done / double(steps),
                                            (double(steps_before) + done) / double(steps_in_all));
        loss += trainers_[0].step(int(parts), make_part, rate);
        for (size_t i = 1; i < trainers_.size(); ++i)
          trainers_[i].step(int(parts), make_part, rate);
        progress_(stage, position_.step + 1, steps);
      }
      History& history = position_.history;
      const double seen_before = history.samples_seen.empty() ? 0 : history.samples_seen.back();
      history.samples_seen.push_back(seen_before +
                                     double((position_.step - first) * options.batch_size));
      history.training_loss.push_back(loss / double(position_.step - first));
      history.validation_loss.push_back(validation_loss());
      if (Clock::now() - saved_at > checkpoint_interval) {
        save();
        saved_at = Clock::now();
      }
    }
  }

  Arrays training_part(std::span<const int64_t> indices, int64_t pass) const {
    Arrays part = training_.gather(indices);
    for (int64_t row = 0; network_.mirror() && row < std::ssize(indices); ++row) {
      if ((indices[row] + position_.round + pass) % 2 == 1) network_.mirror()(part, row);
    }
    return part;
  }

  void choose_validation() {
    if (validation_.size() == 0) throw InputError("the expert gave no label fit to validate on");
    const int64_t size = std::min(validation_batch, validation_.size());
    const int64_t count = std::min(validation_.size() / size, max_validation_batches);
    Shuffle shuffle(validation_.size(), validation_.window(), random(Purpose::validation));
    for (int64_t part = 0; part < count; ++part)
      validation_parts_.push_back(validation_.gather(shuffle.deal(part * size, size)));
  }

  double validation_loss() const {
    Eigen::ArrayXd losses(validation_parts_.size());
    parallel_for(losses.size(),
                 [&](int64_t i) { losses[i] = trainers_[0].loss(validation_parts_[i]); });
    return losses.mean();
  }

  void validate_round() {
    const Score score = evaluate(
        *recipe_.robot().task(), policy_pilot(Policy::from_bytes(onnx_of(trainers_[0]))),
        {uint64_t(recipe_.seed), Purpose::validation}, recipe_.imitation.validation_episodes);
    position_.finish_round(training_.label_count(), score.success_rate());
    save();
  }

  void save() {
    for (size_t member = 0; member < trainers_.size(); ++member) {
      for (const auto& [name, array] : trainers_[member].state())
        position_.state[prefix_of(member) + name] = array;
    }
    position_.count_cpu();
    position_.write(run_.checkpoint());
  }

  void export_checked() const {
    const std::string onnx = onnx_of(trainers_[0]);
    require_faithful_export(onnx, trainers_[0], validation_parts_[0]);
    write_file(run_.policy(), onnx);
  }

  const Recipe& recipe_;
  const RunFolder& run_;
  const Progress& progress_;
  Network network_;
  Checkpoint position_;
  std::deque<Trainer> trainers_;
  Dataset training_;
  Dataset validation_;
  std::vector<Arrays> validation_parts_;
  int rounds_ = 0;
};

}  // namespace

void learn(const Recipe& recipe, const RunFolder& run, const std::vector<fs::path>& data,
           const Progress& progress) {
  Learner(recipe, run, progress).learn(data);
}

double read_doubt_threshold(const RunFolder& run) {
  if (!fs::exists(run.data())) return 0;
  Dataset dataset({{"doubt", {Dtype::float32, {}}}});
  dataset.add(run.data());
  std::vector<int64_t> all(dataset.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<float> doubts = dataset.gather(all).at("doubt").to_vector<float>();
  std::erase(doubts, 0.F);
  return doubt_threshold(doubts);
}

}  // namespace eyas
