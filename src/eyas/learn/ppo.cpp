#include "eyas/learn/ppo.h"

#include <numeric>

#include "eyas/learn/batches.h"
#include "eyas/learn/dataset.h"
#include "eyas/sim/threads.h"

namespace eyas {
namespace {

class Ppo final : public Agent {
 public:
  Ppo(const LearnerSetup& setup, const std::shared_ptr<PpoNetworks>& networks)
      : Agent(setup, networks, setup.options.ppo.environments),
        networks_(networks),
        ppo_(setup.options.ppo),
        size_(int64_t{ppo_.environments} * ppo_.horizon),
        memory_(make_memory(size_)) {}

  void iterate() override {
    const double left = ppo_.anneal ? 1 - double(steps_played()) / options().steps : 1;
    for (int64_t row = 0; row < size_; row += ppo_.environments) {
      copy_rows(play(), 0, memory_, row, ppo_.environments);
    }
    Experience rollout = normaliser().apply(memory_);
    rollout.merge(appraise(rollout));
    const Experience samples = to_samples(std::move(rollout));

    Shuffle shuffle(size_, size_, random(1));
    const int64_t batch_size = std::min<int64_t>(ppo_.batch_size, size_);
    for (int64_t dealt = 0; dealt + batch_size <= ppo_.epochs * size_; dealt += batch_size) {
      networks_->update(gather_parts(samples, shuffle.deal(dealt, batch_size)),
                        left * ppo_.learning_rate, trains_actor());
    }
  }

 private:
  Arrays appraise(const Experience& rollout) const {
    constexpr int64_t chunk = 256;
    Arrays all = zeros({{"log_probability", {}}, {"value", {}}, {"next.value", {}}}, size_);
    parallel_for((size_ + chunk - 1) / chunk, [&](int64_t i) {
      std::vector<int64_t> rows(std::min(chunk, size_ - i * chunk));
      std::iota(rows.begin(), rows.end(), i * chunk);
      copy_rows(networks_->appraise(gather_rows(rollout, rows)), 0, all, i * chunk,
                std::ssize(rows));
    });
    return all;
  }

  /// Adds the targets of an update, and drops what it does not read.
  Experience to_samples(Experience rollout) const {
    std::vector<float> advantages =
        estimate_advantages(rollout, ppo_.environments, options().discount, ppo_.gae_lambda);
    Array returns = rollout.at("value");
    auto column = Eigen::ArrayXf::Map(advantages.data(), size_);
    Eigen::ArrayXf::Map(returns.data<float>(), size_) += column;
    column -= column.mean();
    column /= std::sqrt(column.square().mean()) + 1e-8F;

    std::erase_if(rollout, [](const auto& entry) { return entry.first.starts_with("next."); });
    for (const char* name : {"value", "reward", "alive", "ended"}) rollout.erase(name);
    rollout["return"] = returns;
    rollout["advantage"] = Array::of(advantages);
    return rollout;
  }

  std::shared_ptr<PpoNetworks> networks_;
  PpoOptions ppo_;
  int64_t size_;
  Experience memory_;
};

}  // namespace

std::unique_ptr<RewardLearner> make_ppo(const LearnerSetup& setup,
                                        const std::shared_ptr<PpoNetworks>& networks) {
  return std::make_unique<Ppo>(setup, networks);
}

std::vector<float> estimate_advantages(const Experience& rollout, int64_t environments,
                                       double discount, double lambda) {
  const auto column = [&](const char* name) { return rollout.at(name).data<float>(); };
  const float* reward = column("reward");
  const float* value = column("value");
  const float* next_value = column("next.value");
  const float* alive = column("alive");
  const float* ended = column("ended");

  const int64_t size = rollout.at("reward").rows();
  std::vector<float> advantages(size + environments);
  for (int64_t i = size - 1; i >= 0; --i) {
    // A time-out cuts the sum short, but what would have followed it still counts.
    const double surprise = reward[i] + discount * alive[i] * next_value[i] - value[i];
    advantages[i] =
        float(surprise + discount * lambda * (1 - ended[i]) * advantages[i + environments]);
  }
  advantages.resize(size);
  return advantages;
}

}  // namespace eyas
