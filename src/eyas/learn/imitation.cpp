#include "eyas/learn/imitation.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include <Eigen/Core>

namespace eyas {
namespace {

/// What the expert thinks the learner's action loses: the cost of the candidate nearest to it,
/// above the best. An expert that gives no costs judges by the distance from its own action.
double regret_of(const Step& step) {
  const int64_t size = std::ssize(step.learner_action);
  const auto learner = Eigen::VectorXf::Map(step.learner_action.data(), size);
  const Label& label = step.label;
  if (label.costs.empty())
    return (learner - Eigen::VectorXf::Map(label.action.data(), size)).norm();
  Eigen::Index nearest = 0;
  (Eigen::MatrixXf::Map(label.candidates.data(), size, std::ssize(label.costs)).colwise() - learner)
      .colwise()
      .squaredNorm()
      .minCoeff(&nearest);
  return label.costs[nearest] - std::ranges::min(label.costs);
}

/// Ross, Gordon and Bagnell, 2011.
class Dagger final : public Strategy {
 public:
  explicit Dagger(double expert_share) : expert_share_(expert_share) {}

  bool expert_flies(const Steps& /*so_far*/, Random& random) const override {
    return random.chance(expert_share_);
  }

 private:
  double expert_share_;
};

/// Kelly et al., 2019. A rule stands in for the person at the gate.
class HgDagger : public Strategy {
 public:
  explicit HgDagger(const ImitationOptions::Gate& gate) : gate_(gate) {}

  bool needs_standing() const override { return true; }

  bool expert_flies(const Steps& so_far, Random& /*random*/) const override {
    const auto recent = std::span(so_far).last(std::min<size_t>(gate_.hold_steps, so_far.size()));
    return std::ranges::any_of(recent, [&](const Step& step) {
      return step.before.margin < gate_.margin || regret_of(step) > gate_.regret;
    });
  }

  void select(Steps& episode) const override {
    std::erase_if(episode, [](const Step& step) { return !step.expert_flew; });
  }

 private:
  ImitationOptions::Gate gate_;
};

/// Expert intervention learning: Spencer et al., 2020. Not intervening is feedback too.
class Eil final : public HgDagger {
 public:
  explicit Eil(const ImitationOptions& options)
      : HgDagger(options.gate), blamed_steps_(options.blamed_steps) {}

  void select(Steps& episode) const override {
    int blame = !episode.empty() && episode.back().after.margin <= 0 ? blamed_steps_ : 0;
    for (Step& step : std::views::reverse(episode)) {
      if (step.expert_flew) {
        blame = blamed_steps_;
        continue;
      }
      // The expert was only watching, so nothing that it would have done may be kept.
      step.verdict = blame-- > 0 ? Verdict::bad : Verdict::good;
      step.label.action = step.learner_action;
      std::ranges::fill(step.label.candidates, 0);
      std::ranges::fill(step.label.costs, 0);
    }
  }

 private:
  int blamed_steps_;
};

/// Observations as columns of unit length, centred, in which each array counts equally.
Eigen::MatrixXf unit_features(std::span<const Step> steps) {
  Eigen::MatrixXf features(0, steps.size());
  for (const auto& [name, first] : steps.front().observation) {
    features.conservativeResize(features.rows() + first.size(), Eigen::NoChange);
    auto block = features.bottomRows(first.size());
    for (size_t i = 0; i < steps.size(); ++i) {
      const Array& array = steps[i].observation.at(name);
      if (array.dtype() == Dtype::uint8) {
        std::copy_n(array.data<uint8_t>(), array.size(), block.col(i).data());
      } else {
        std::copy_n(array.data<float>(), array.size(), block.col(i).data());
      }
    }
    block.colwise() -= block.rowwise().mean().eval();
    block /= block.norm() + 1e-9F;
  }
  for (auto column : features.colwise()) column.normalize();
  return features;
}

/// Sun et al., 2023. Imperfect experts take episodes in turn.
class MegaDagger final : public HgDagger {
 public:
  explicit MegaDagger(const ImitationOptions& options)
      : HgDagger(options.gate), mega_(options.mega), blamed_steps_(options.blamed_steps) {}

  void teach(Step& step, Random& random) const override {
    if (mega_.lapses.empty() || !random.chance(mega_.lapses[expert_of(step)])) return;
    Label& label = step.label;
    if (label.costs.empty()) {
      for (float& value : label.action) value = float(random.symmetric(1));
      return;
    }
    const size_t mistaken = random.below(label.costs.size());
    std::swap(label.costs[mistaken], *std::ranges::min_element(label.costs));
    std::copy_n(&label.candidates[mistaken * label.action.size()], label.action.size(),
                label.action.begin());
  }

  void select(Steps& episode) const override {
    Steps kept;
    int blame = 0;
    for (Step& step : std::views::reverse(episode)) {
      if (step.expert_flew && safety(step) < 0) blame = blamed_steps_ + 1;
      if (blame-- <= 0 && step.expert_flew) kept.push_back(std::move(step));
    }
    episode.assign(std::make_move_iterator(kept.rbegin()), std::make_move_iterator(kept.rend()));
  }

  void reconcile(Steps& shard) const override {
    constexpr size_t block_size = 1000;  // Bounds the quadratic cost.
    for (size_t first = 0; first < shard.size(); first += block_size) {
      resolve_conflicts(
          std::span(shard).subspan(first, std::min(block_size, shard.size() - first)));
    }
  }

 private:
  size_t expert_of(const Step& step) const {
    return step.episode % std::max<size_t>(1, mega_.lapses.size());
  }

  /// The discrete barrier condition, which holds where this is not negative.
  double safety(const Step& step) const {
    return step.after.margin - (1 - mega_.barrier_rate) * step.before.margin;
  }
  double score(const Step& step) const {
    return safety(step) + step.after.progress - step.before.progress;
  }

  void resolve_conflicts(std::span<Step> steps) const {
    const Eigen::MatrixXf features = unit_features(steps);
    const Eigen::MatrixXf cosines = features.transpose() * features;
    std::vector<Label> labels;
    for (size_t i = 0; i < steps.size(); ++i) {
      const Step* best = &steps[i];
      for (size_t j = 0; j < steps.size(); ++j) {
        const bool conflict =
            cosines(j, i) > mega_.similarity && expert_of(steps[j]) != expert_of(steps[i]);
        if (conflict && score(steps[j]) > score(*best)) best = &steps[j];
      }
      labels.push_back(best->label);
    }
    for (size_t i = 0; i < steps.size(); ++i) steps[i].label = std::move(labels[i]);
  }

  ImitationOptions::Mega mega_;
  int blamed_steps_;
};

}  // namespace

void ImitationOptions::Gate::describe(Options& options) {
  options.add("regret", regret, "The expert takes over when the learner would lose more than this",
              {0, 100});
  options.add("margin", margin, "Or when the margin of safety, from 0 to 1, is less than this",
              {0, 1});
  options.add("hold_steps", hold_steps, "It hands back after so many steps without either",
              {1, 1000});
}

void ImitationOptions::Mega::describe(Options& options) {
  options.add("lapses", lapses, "For each expert, the chance of a wrong label", {0, 1});
  options.add("barrier_rate", barrier_rate, "A safe step loses at most this share of its margin",
              {0, 1});
  options.add("similarity", similarity, "The cosine above which observations coincide", {0, 1});
}

void ImitationOptions::describe(Options& options) {
  options.add_choice("method", method, "After the first round, which is cloning",
                     {"cloning", "dagger", "hg-dagger", "eil", "mega-dagger"});
  options.add("rounds", rounds, "Of collecting and then training", {1, 99});
  options.add("samples_per_round", samples_per_round, "Labels from the expert", {1, 1e9});
  options.add("shard_samples", shard_samples, "Labels in each npz file", {1, 1e5});
  options.add("validation_samples", validation_samples, "From separate worlds", {1, 1e7});
  options.add("validation_episodes", validation_episodes, "Flown after each round", {1, 1e5});
  options.add("label_delay_steps", label_delay_steps,
              "Makes training labels stale, as an experiment", {0, 100});
  options.add("expert_share", expert_share,
              "dagger: the expert flies this share of steps, to the power of the round", {0, 1});
  options.add("ensemble", ensemble, "hg-dagger: networks whose disagreement is its doubt", {1, 16});
  options.add("blamed_steps", blamed_steps,
              "eil, mega-dagger: steps blamed for a takeover or an unsafe step", {0, 1000});
  options.add_group("gate", gate);
  options.add_group("mega", mega);
}

std::unique_ptr<Strategy> make_strategy(const ImitationOptions& options, int round) {
  if (round == 0 || options.method == "cloning") return std::make_unique<Strategy>();
  if (options.method == "dagger")
    return std::make_unique<Dagger>(std::pow(options.expert_share, round));
  if (options.method == "hg-dagger") return std::make_unique<HgDagger>(options.gate);
  if (options.method == "eil") return std::make_unique<Eil>(options);
  return std::make_unique<MegaDagger>(options);
}

double doubt_threshold(const std::vector<float>& doubts) {
  const auto last = std::span(doubts).subspan(doubts.size() * 3 / 4);
  return std::accumulate(last.begin(), last.end(), 0.0) / double(std::max<size_t>(1, last.size()));
}

}  // namespace eyas
