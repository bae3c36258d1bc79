#include "eyas/learn/search.h"

#include <atomic>
#include <utility>

#include "eyas/learn/batches.h"
#include "eyas/learn/divergence.h"
#include "eyas/learn/evolution.h"
#include "eyas/learn/export.h"
#include "eyas/runtime/policy.h"
#include "eyas/sim/threads.h"

namespace eyas {
namespace {

/// A weight that the search varies.
struct Knob {
  std::string array;
  int64_t index;
  float spread;
};

std::vector<Knob> knobs_of(const Network& network) {
  std::vector<Knob> knobs;
  for (const auto& [name, spreads] : network.search_spreads()) {
    for (int64_t i = 0; i < spreads.size(); ++i) {
      if (const float spread = spreads.data<float>()[i]; spread > 0)
        knobs.push_back({name, i, spread});
    }
  }
  if (knobs.empty() || std::ssize(knobs) > max_searched_weights) {
    throw InputError("a search varies from 1 to " + std::to_string(max_searched_weights) +
                     " weights, but the network has " + std::to_string(knobs.size()) +
                     ". Use ppo, sac or imitation");
  }
  return knobs;
}

class Search final : public RewardLearner {
 public:
  Search(LearnerSetup setup, Arrays start)
      : setup_(std::move(setup)),
        start_(std::move(start)),
        knobs_(knobs_of(setup_.network)),
        evolution_(std::ssize(knobs_), setup_.options.search.population) {}

  void iterate() override {
    const Eigen::MatrixXd points =
        evolution_.propose({setup_.seed, Purpose::batches, uint64_t(steps_played_)});
    Eigen::VectorXd returns(points.cols());
    parallel_for(points.cols(), [&](int64_t i) { returns[i] = mean_return(points.col(i)); });
    // Unrestrained, gains would grow for ever once the actions saturate.
    evolution_.adapt(returns -
                     setup_.options.search.restraint * points.colwise().squaredNorm().transpose());
    returns_.insert(returns_.end(), returns.begin(), returns.end());
  }

  int64_t steps_played() const override { return steps_played_; }
  std::vector<double> take_returns() override { return std::exchange(returns_, {}); }
  Arrays policy_weights() const override { return weights_at(evolution_.mean()); }

  Arrays state() const override {
    Arrays state = with_prefix("start.", start_);
    state.merge(with_prefix("evolution.", evolution_.state()));
    state["steps_played"] = Array::of<int64_t>({steps_played_});
    return state;
  }

  void restore(const Arrays& state) override {
    for (auto& [name, array] : start_) array = stored(state, "start." + name, array.spec());
    evolution_.restore(under_prefix("evolution.", state));
    steps_played_ = *stored(state, "steps_played", {Dtype::int64, {1}}).data<int64_t>();
  }

 private:
  Arrays weights_at(const Eigen::VectorXd& point) const {
    Arrays weights;
    for (const auto& [name, array] : start_) weights[name] = array.clone();
    for (Eigen::Index i = 0; const auto& [array, index, spread] : knobs_) {
      weights.at(array).data<float>()[index] += spread * float(point[i++]);
    }
    return weights;
  }

  /// Each point flies as the file that would be exported for it.
  double mean_return(const Eigen::VectorXd& point) {
    const Policy policy =
        Policy::from_bytes(export_policy(setup_.network, weights_at(point), {}, /*clipped=*/true));
    const int scenarios = setup_.options.search.scenarios;
    double sum = 0;
    int64_t steps = 1;  // Setting out counts as one, so that the budget always runs down.
    for (int index = 0; index < scenarios; ++index) {
      const auto episode = setup_.task->start({setup_.seed, Purpose::training, index});
      for (bool diverged = false; episode->running() && !diverged; ++steps) {
        episode->step(policy.act(episode->observation()));
        const double reward = episode->reward();
        diverged = has_diverged(reward, episode->observation());
        sum += diverged ? -divergence_penalty : reward;
      }
    }
    steps_played_ += steps;
    return sum / scenarios;
  }

  LearnerSetup setup_;
  Arrays start_;
  std::vector<Knob> knobs_;
  Evolution evolution_;
  std::atomic<int64_t> steps_played_ = 0;
  std::vector<double> returns_;
};

}  // namespace

std::unique_ptr<RewardLearner> make_search(const LearnerSetup& setup, const Arrays& weights) {
  return std::make_unique<Search>(setup, weights);
}

}  // namespace eyas
