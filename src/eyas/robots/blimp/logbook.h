#pragma once

#include "eyas/identify/spec.h"
#include "eyas/robots/blimp/task.h"

// The stand-in's flights, logged as a user would log a real blimp's.

namespace eyas::blimp {

struct LoggingOptions {
  double excitation_s = 600;
  int rounds = 1;
  int flights = 10;

  void describe(Options& options);
};

/// What is known of the stand-in beforehand: its preset, and its weighed mass.
Spec stand_in_spec();

/// As `Modelling::log_flights`. Round 0 flies an excitation, and later rounds the task.
fs::path log_stand_in(const LoggingOptions& logging, const TaskOptions& task,
                      const fs::path& folder, uint64_t seed, int round, const Pilot* pilot);

}  // namespace eyas::blimp
