#pragma once

#include "eyas/learn/network.h"
#include "eyas/robots/blimp/onboard/helm.h"

namespace eyas::blimp {

struct ControllerOptions {
  std::string kind = "switching";
  std::vector<int> layers{6};

  void describe(Options& options);
};

/// Each kind is a network that starts out as a cautious PID, and they differ in what a
/// search may vary:
///
/// - `pid`: three gains for each axis.
/// - `switching`: a weight for each `Term` and a trim, whose sum is the distance from a switching
///   curve, and a step at that curve which carries a fan through its dead band.
/// - `network`: those, and a perceptron whose output is added.
Network make_controller(const ControllerOptions& options, bool steers_position);

}  // namespace eyas::blimp
