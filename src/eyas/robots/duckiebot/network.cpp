#include "eyas/robots/duckiebot/network.h"

#include "eyas/learn/cnn.h"

namespace eyas::duckiebot {

void NetworkOptions::describe(Options& options) {
  options.add("channels", channels, "Of each convolution", {1, 512});
  options.add("kernels", kernels, "Their sizes", {1, 9});
  options.add("strides", strides, "Their strides", {1, 8});
  options.add("layers", layers, "Sizes of the fully connected layers before the last", {1, 4096});
}

Network make_network(const NetworkOptions& options, const FollowerOptions& follower) {
  const ArraySpecs inputs = follower.observation_specs();
  Network network;
  Node features = network.flatten(add_cnn(network, network.input("view", inputs.at("view")),
                                          options.channels, options.kernels, options.strides));
  if (!follower.estimates_pose()) {
    constexpr int motion_features = 32;
    const Node motion = network.input("motion", inputs.at("motion"));
    features =
        network.concatenate(features, network.perceptron("motion", motion, {motion_features}));
  }
  constexpr float reach = 0.25F;
  network.head(network.perceptron("dense", features, options.layers),
               {std::vector<float>(follower.action_size())}, reach);
  return network;
}

}  // namespace eyas::duckiebot
