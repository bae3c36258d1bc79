#pragma once

#include <vector>

#include "eyas/core/options.h"

namespace eyas {

struct PpoOptions {
  int environments = 64;
  int horizon = 64;
  int batch_size = 256;
  int epochs = 3;
  double learning_rate = 1e-3;
  bool anneal = true;
  double gae_lambda = 0.9;
  double clip = 0.2;
  double entropy_weight = 0.003;
  double max_gradient_norm = 0.5;

  void describe(Options& options);
};

struct SacOptions {
  int environments = 16;
  int updates = 1;
  int batch_size = 256;
  int capacity = 200'000;
  int warm_up_steps = 2000;
  double learning_rate = 1e-3;
  double target_rate = 0.005;
  double temperature = 0.05;
  double entropy = -1;

  void describe(Options& options);
};

struct SearchOptions {
  int scenarios = 10;
  int population = 12;
  double restraint = 1e-3;

  void describe(Options& options);
};

struct ReinforcementOptions {
  int steps = 1'000'000;
  double discount = 0.97;
  double spread = 0.3;
  std::vector<int> critic_layers{128, 128};
  bool normalise = true;
  bool imitate_first = false;
  int critic_steps = 20'000;
  int validations = 10;
  int validation_episodes = 100;
  PpoOptions ppo;
  SacOptions sac;
  SearchOptions search;

  void describe(Options& options);
};

}  // namespace eyas
