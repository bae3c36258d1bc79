#pragma once

#include "eyas/learn/network.h"
#include "eyas/robots/quadrotor/onboard/navigator.h"

namespace eyas::quadrotor {

/// A depth backbone and a perceptron on the state feed a planning perceptron.
struct NetworkOptions {
  std::string backbone = "cnn";
  std::string pretrained = "timm/mobilenetv3_small_100.lamb_in1k";
  std::filesystem::path pretrained_file;
  std::vector<int> channels{32, 64};
  std::vector<int> kernels{4, 2};
  std::vector<int> strides{4, 2};
  std::vector<int> state_layers{32, 32, 32};
  std::vector<int> planning_layers{256, 256};
  bool scored = true;
  bool mirrored = false;

  void describe(Options& options);
};

/// Throws InputError if the options do not fit together.
Network make_network(const NetworkOptions& options, const OnboardOptions& onboard);

}  // namespace eyas::quadrotor
