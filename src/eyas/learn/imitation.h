#pragma once

#include <memory>
#include <string>
#include <vector>

#include "eyas/core/options.h"
#include "eyas/sim/episode.h"

// The DAgger family. Each method decides who flies, and what is kept of it.

namespace eyas {

struct ImitationOptions {
  std::string method = "dagger";
  int rounds = 5;
  int samples_per_round = 100'000;
  int shard_samples = 5000;
  int validation_samples = 10'000;
  int validation_episodes = 200;
  int label_delay_steps = 0;
  double expert_share = 0.3;

  struct Gate {
    double regret = 0.3;
    double margin = 0.15;
    int hold_steps = 4;
    void describe(Options& options);
  } gate;

  int ensemble = 3;
  int blamed_steps = 4;

  struct Mega {
    std::vector<double> lapses{0.02, 0.05, 0.1};
    double barrier_rate = 0.5;
    double similarity = 0.9;
    void describe(Options& options);
  } mega;

  void describe(Options& options);

  /// Whether samples include the learner's own actions, each with its `Verdict`.
  bool has_verdicts() const { return method == "eil"; }

  /// How many networks are trained side by side. The first is the policy.
  int members() const { return method == "hg-dagger" ? ensemble : 1; }
};

/// What a sample's action is.
enum class Verdict : uint8_t { label, good, bad };

/// One decision in an episode.
struct Step {
  Arrays observation;
  Label label;
  Action learner_action;  ///< Empty if there is no learner yet.
  Standing before;
  Standing after;
  bool expert_flew = true;
  Verdict verdict = Verdict::label;
  float doubt = 0;  ///< The ensemble's, at a takeover.
  int64_t episode = 0;
  int32_t index = 0;
};
using Steps = std::vector<Step>;

/// By default the expert flies and all is kept, which is behavioural cloning.
class Strategy {
 public:
  virtual ~Strategy() = default;

  /// Whether it reads the steps' standings, which can be slow to find.
  virtual bool needs_standing() const { return false; }

  /// Lets an imperfect expert spoil the label of `step`.
  virtual void teach(Step& /*step*/, Random& /*random*/) const {}

  /// Whether the expert flies the last of an episode's steps so far.
  virtual bool expert_flies(const Steps& /*so_far*/, Random& /*random*/) const { return true; }

  /// Leaves, of a whole episode, the steps to learn from.
  virtual void select(Steps& /*episode*/) const {}

  /// May change the labels of a whole shard.
  virtual void reconcile(Steps& /*shard*/) const {}
};

/// Every method starts from cloning, in round 0.
std::unique_ptr<Strategy> make_strategy(const ImitationOptions& options, int round);

/// HG-DAgger's threshold: the mean of the last quarter of the doubts at takeovers, or 0.
double doubt_threshold(const std::vector<float>& doubts);

}  // namespace eyas
