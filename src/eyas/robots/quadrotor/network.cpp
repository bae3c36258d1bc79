#include "eyas/robots/quadrotor/network.h"

#include <algorithm>

#include "eyas/learn/cnn.h"
#include "eyas/learn/mobilenet.h"
#include "eyas/learn/model_hub.h"
#include "eyas/robots/quadrotor/experts/lattice.h"
#include "eyas/robots/quadrotor/mirror.h"

namespace eyas::quadrotor {
namespace {

Node add_small_cnn(const NetworkOptions& options, Network& network, Node image) {
  return add_cnn(network, image, options.channels, options.kernels, options.strides);
}

Node add_pretrained_mobilenet(const NetworkOptions& options, Network& network, Node image) {
  network.preset_weights([options](Arrays& weights) {
    // Nearness starts as grey and the unknown as blue, with about the spread of ImageNet's colours.
    std::ranges::copy(std::array{4, 0, 4, 0, 4, 2}, weights.at("colour.weight").data<float>());
    std::fill_n(weights.at("colour.bias").data<float>(), 3, -1.5F);
    if (!options.pretrained_file.empty()) {
      load_mobilenet(options.pretrained_file, weights);
    } else if (!options.pretrained.empty()) {
      load_mobilenet(fetch_model(options.pretrained), weights);
    }
  });
  return add_mobilenet(network, network.convolution("colour", image, {3}));
}

}  // namespace

void NetworkOptions::describe(Options& options) {
  options.add_choice("backbone", backbone, "A small CNN, or MobileNetV3-small",
                     {"cnn", "mobilenet"});
  options.add("pretrained", pretrained,
              "MobileNet's weights on Hugging Face; empty starts from scratch");
  options.add("pretrained_file", pretrained_file, "Or the same as a safetensors file");
  options.add("channels", channels, "Of each convolution in the CNN", {1, 512});
  options.add("kernels", kernels, "Their sizes", {1, 9});
  options.add("strides", strides, "Their strides", {1, 8});
  options.add("state_layers", state_layers, "Sizes in the state's perceptron", {1, 4096});
  options.add("planning_layers", planning_layers, "Sizes in the planning perceptron", {1, 4096});
  options.add("scored", scored, "Propose and score a trajectory for each anchor, not just one");
  options.add("mirrored", mirrored, "If scored, also learn from each sample's mirror image");
}

Network make_network(const NetworkOptions& options, const OnboardOptions& onboard) {
  const ArraySpecs inputs = onboard.observation_specs();
  Network network;
  const Node image = network.mark_zeros(network.input("view", inputs.at("view")));
  const auto add_backbone = options.backbone == "cnn" ? add_small_cnn : add_pretrained_mobilenet;
  const Node seen = network.flatten(add_backbone(options, network, image));
  const Node felt =
      network.perceptron("state", network.input("state", inputs.at("state")), options.state_layers);
  const Node plan =
      network.perceptron("planning", network.concatenate(seen, felt), options.planning_layers);
  if (options.scored) {
    network.head(plan, Lattice::anchors(), 0.15F);
    if (options.mirrored && onboard.state == "course") network.mirror_with(lattice_mirror());
  } else {
    network.head(plan, {onboard.neutral_action()}, 0.5F);
  }
  return network;
}

}  // namespace eyas::quadrotor
