#pragma once

#include <optional>
#include <string>

#include "eyas/core/options.h"
#include "eyas/io/files.h"
#include "eyas/sim/episode.h"

namespace eyas {

/// What a model's logs left unknown, although the task depends on it.
struct Shortfall {
  std::string missing;
  std::string excitation_csv;  ///< Commands to fly, whose log would reveal it.
};

/// For a robot that learns on an identified model of itself, which its option `model` names.
///
/// Where the recipe names none, a run has the robot fly and log, identifies it from the logs, and
/// learns with `model` set to the result. The policy is then evaluated as the recipe was given.
class Modelling {
 public:
  virtual ~Modelling() = default;

  /// How often to log, identify and learn. With 0 it learns on its task as it is.
  virtual int rounds() const = 0;

  /// Adds this round's logs to `folder`, and returns a spec that lists all so far. `pilot` is the
  /// policy of the round before, and null in round 0.
  virtual fs::path log_flights(const fs::path& folder, uint64_t seed, int round,
                               const Pilot* pilot) const = 0;

  virtual std::optional<Shortfall> shortfall() const = 0;

  /// What turns the recipe into that of the baseline, which is learned with the same budget.
  virtual Settings baseline_settings() const = 0;
};

}  // namespace eyas
