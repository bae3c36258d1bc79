#pragma once

#include "eyas/learn/network.h"
#include "eyas/robots/duckiebot/onboard/lane_follower.h"

namespace eyas::duckiebot {

struct NetworkOptions {
  std::vector<int> channels{24, 48, 64};
  std::vector<int> kernels{4, 3, 3};
  std::vector<int> strides{4, 2, 2};
  std::vector<int> layers{256};

  void describe(Options& options);
};

/// Three convolutions and two fully connected layers, by default.
Network make_network(const NetworkOptions& options, const FollowerOptions& follower);

}  // namespace eyas::duckiebot
