#pragma once

#include <vector>

#include "eyas/core/array.h"
#include "eyas/core/random.h"

// The gradient steps that PPO and SAC need. `train` implements them.

namespace eyas {

/// Played steps, a row for each: the observation's arrays; the same after the step, their names
/// starting with `next.`; `action`; `choice`, the candidate that it was drawn around; `reward`;
/// `alive`, which is 0 if the step ended its episode other than by a time-out; and `ended`.
using Experience = Arrays;

/// The parts of one batch, which are worked on side by side.
using Parts = std::vector<Experience>;

/// A robot's network as a random policy, with a critic. The policy picks one of the network's
/// candidates by its score, and adds normal noise.
class ActorCritic {
 public:
  virtual ~ActorCritic() = default;

  /// `action` and `choice`, for each row.
  virtual Arrays act(const Arrays& observations, Random random) const = 0;

  /// Of the robot's network.
  virtual Arrays weights() const = 0;

  /// All weights and the optimisers' memory.
  virtual Arrays state() const = 0;
};

class PpoNetworks : public ActorCritic {
 public:
  /// `log_probability` of each action, and `value` and `next.value` of the observations.
  virtual Arrays appraise(const Experience& batch) const = 0;

  /// The batch also holds `log_probability`, `advantage` and `return`.
  virtual void update(const Parts& batch, double learning_rate, bool with_actor) = 0;
};

class SacNetworks : public ActorCritic {
 public:
  virtual void update(const Parts& batch, Random random, bool with_actor) = 0;
};

}  // namespace eyas
