#include "eyas/robots/quadrotor/network.h"

#include "eyas/robots/quadrotor/experts/lattice.h"

namespace eyas::quadrotor {

void NetworkOptions::describe(Options& options) {
  options.add("channels", channels, "Of each convolution", {1, 512});
  options.add("kernels", kernels, "Their sizes", {1, 9});
  options.add("strides", strides, "Their strides", {1, 8});
  options.add("state_layers", state_layers, "Sizes in the state's perceptron", {1, 4096});
  options.add("planning_layers", planning_layers, "Sizes in the planning perceptron", {1, 4096});
  options.add("scored", scored, "Propose and score a trajectory for each anchor, not just one");
}

Network make_network(const NetworkOptions& options, const OnboardOptions& onboard) {
  const size_t depth = options.channels.size();
  if (options.kernels.size() != depth || options.strides.size() != depth) {
    throw InputError("network.channels, network.kernels and network.strides differ in length");
  }
  const ArraySpecs inputs = onboard.observation_specs();
  Network network;
  Node image = network.mark_zeros(network.input("view", inputs.at("view")));
  for (size_t i = 0; i < depth; ++i) {
    image = network.convolution("backbone." + std::to_string(i), image,
                                {options.channels[i], options.kernels[i], options.strides[i]});
    image = network.each(Layer::Kind::relu, {image});
  }
  const Node seen = network.flatten(image);
  const Node felt =
      network.perceptron("state", network.input("state", inputs.at("state")), options.state_layers);
  const Node plan =
      network.perceptron("planning", network.concatenate(seen, felt), options.planning_layers);
  if (options.scored) {
    network.head(plan, Lattice::anchors(), 0.15F);
  } else {
    network.head(plan, {onboard.neutral_action()}, 0.5F);
  }
  return network;
}

}  // namespace eyas::quadrotor
