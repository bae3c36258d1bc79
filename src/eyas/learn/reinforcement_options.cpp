#include "eyas/learn/reinforcement_options.h"

namespace eyas {

void PpoOptions::describe(Options& options) {
  options.add("environments", environments, "Episodes played side by side", {1, 4096});
  options.add("horizon", horizon, "Steps that each plays between updates", {1, 65536});
  options.add("batch_size", batch_size, "Samples in a gradient step", {1, 65536});
  options.add("epochs", epochs, "Passes over each rollout", {1, 100});
  options.add("learning_rate", learning_rate, "Of Adam, at first", {1e-7, 1});
  options.add("anneal", anneal, "Whether it falls evenly to 0");
  options.add("gae_lambda", gae_lambda, "From trusting the critic, 0, to the rewards, 1", {0, 1});
  options.add("clip", clip, "How far an update may change a probability, as a share", {0.001, 10});
  options.add("entropy_weight", entropy_weight, "Keeps the policy exploring", {0, 10});
  options.add("max_gradient_norm", max_gradient_norm, "Longer gradients are shortened",
              {1e-3, 1e6});
}

void SacOptions::describe(Options& options) {
  options.add("environments", environments, "Episodes played side by side", {1, 4096});
  options.add("updates", updates, "Gradient steps after each has played one step", {1, 1000});
  options.add("batch_size", batch_size, "Samples in a gradient step", {1, 65536});
  options.add("capacity", capacity, "Steps that the replay buffer holds", {1, 1e8});
  options.add("warm_up_steps", warm_up_steps, "Played before the first update", {0, 1e8});
  options.add("learning_rate", learning_rate, "Of Adam", {1e-7, 1});
  options.add("target_rate", target_rate, "At which the target follows the critic", {1e-5, 1});
  options.add("temperature", temperature, "The weight of entropy at first", {1e-6, 100});
  options.add("entropy", entropy, "What that weight then steers for, for each number in an action",
              {-10, 10});
}

void SearchOptions::describe(Options& options) {
  options.add("scenarios", scenarios, "The fixed episodes on which policies are compared",
              {1, 1e4});
  options.add("population", population, "Policies tried in each generation", {4, 1e4});
  options.add("restraint", restraint,
              "Return lost for moving a weight by its first spread, squared", {0, 1e3});
}

void ReinforcementOptions::describe(Options& options) {
  options.add("steps", steps, "To play, in all environments together", {1, 2e9});
  options.add("discount", discount, "Of a reward, for each step that it lies ahead", {0, 1});
  options.add("spread", spread, "Of the noise on actions, at first", {0.01, 2});
  options.add("critic_layers", critic_layers, "Sizes in the critic's perceptron", {1, 4096});
  options.add("normalise", normalise, "Scale observations and rewards by running statistics");
  options.add("imitate_first", imitate_first, "Start from a policy that `imitation` learns");
  options.add("critic_steps", critic_steps,
              "For so many steps a trained policy is left alone, while its critic learns",
              {0, 2e9});
  options.add("validations", validations, "How often success is measured", {1, 1000});
  options.add("validation_episodes", validation_episodes, "Each time", {1, 1e6});
  options.add_group("ppo", ppo);
  options.add_group("sac", sac);
  options.add_group("search", search);
}

}  // namespace eyas
