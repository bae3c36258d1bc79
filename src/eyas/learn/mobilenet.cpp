#include "eyas/learn/mobilenet.h"

#include <Eigen/Core>

#include "eyas/io/safetensors.h"

namespace eyas {
namespace {

using Kind = Layer::Kind;

const std::string prefix = "mobilenet.";

/// An inverted residual block, under timm's name for it.
struct Block {
  const char* name;
  int kernel, stride, expanded, squeezed, channels;
  Kind activation;
};

constexpr std::array<Block, 11> blocks{{{"blocks.0.0", 3, 2, 16, 8, 16, Kind::relu},
                                        {"blocks.1.0", 3, 2, 72, 0, 24, Kind::relu},
                                        {"blocks.1.1", 3, 1, 88, 0, 24, Kind::relu},
                                        {"blocks.2.0", 5, 2, 96, 24, 40, Kind::hard_swish},
                                        {"blocks.2.1", 5, 1, 240, 64, 40, Kind::hard_swish},
                                        {"blocks.2.2", 5, 1, 240, 64, 40, Kind::hard_swish},
                                        {"blocks.3.0", 5, 1, 120, 32, 48, Kind::hard_swish},
                                        {"blocks.3.1", 5, 1, 144, 40, 48, Kind::hard_swish},
                                        {"blocks.4.0", 5, 2, 288, 72, 96, Kind::hard_swish},
                                        {"blocks.4.1", 5, 1, 576, 144, 96, Kind::hard_swish},
                                        {"blocks.4.2", 5, 1, 576, 144, 96, Kind::hard_swish}}};

Node add_block(Network& net, Node input, const Block& block) {
  const auto convolve = [&](const char* name, Node image, const Convolution& convolution) {
    return net.convolution(prefix + block.name + '.' + name, image, convolution);
  };
  const int64_t channels_in = net.layers()[input].shape[0];
  const bool expands = block.expanded != channels_in;
  Node x = input;
  if (expands) x = net.each(block.activation, {convolve("conv_pw", x, {block.expanded})});
  x = net.each(
      block.activation,
      {convolve("conv_dw", x, {block.expanded, block.kernel, block.stride, block.expanded})});
  if (block.squeezed > 0) {
    const Node squeezed =
        net.each(Kind::relu, {convolve("se.conv_reduce", net.mean_pool(x), {block.squeezed})});
    const Node gate =
        net.each(Kind::hard_sigmoid, {convolve("se.conv_expand", squeezed, {block.expanded})});
    x = net.each(Kind::multiply, {x, gate});
  }
  x = convolve(expands ? "conv_pwl" : "conv_pw", x, {block.channels});
  return block.stride == 1 && block.channels == channels_in ? net.each(Kind::add, {x, input}) : x;
}

/// The batch normalisation that follows a convolution: timm numbers them in order in each block.
std::string norm_after(const std::string& convolution) {
  const std::string block = convolution.substr(0, convolution.rfind('.') + 1);
  const bool first_block = block == "blocks.0.0.";
  if (convolution.ends_with("conv_pwl")) return block + "bn3";
  return block + (convolution.ends_with(first_block ? "conv_pw" : "conv_dw") ? "bn2" : "bn1");
}

}  // namespace

Node add_mobilenet(Network& network, Node image) {
  Node x = network.each(Kind::hard_swish,
                        {network.convolution(prefix + "conv_stem", image, {16, 3, 2})});
  for (const Block& block : blocks) x = add_block(network, x, block);
  return network.each(Kind::hard_swish,
                      {network.convolution(prefix + "blocks.5.0.conv", x, {576})});
}

void load_mobilenet(const fs::path& path, Arrays& weights) {
  constexpr float epsilon = 1e-5F;
  const Arrays stored = read_safetensors(path);
  const auto take = [&](const std::string& name, const Array& like) {
    if (!stored.contains(name) || !(stored.at(name).spec() == like.spec())) {
      throw InputError(path.string() + ": not timm's mobilenetv3_small_100, which has '" + name +
                       "' as " + like.spec().to_string());
    }
    return Eigen::ArrayXf::Map(stored.at(name).data<float>(), like.size());
  };
  for (auto& [key, weight] : weights) {
    if (!key.starts_with(prefix) || !key.ends_with(".weight")) continue;
    const std::string name = key.substr(prefix.size(), key.rfind('.') - prefix.size());
    Array& bias = weights.at(prefix + name + ".bias");
    auto filters =
        Eigen::ArrayXXf::Map(weight.data<float>(), weight.size() / bias.size(), bias.size());
    auto offsets = Eigen::ArrayXf::Map(bias.data<float>(), bias.size());
    filters.reshaped() = take(name + ".weight", weight);
    if (name.find(".se.") != std::string::npos) {
      offsets = take(name + ".bias", bias);
      continue;
    }
    const auto norm = [&](const char* part) { return take(norm_after(name) + part, bias); };
    const Eigen::ArrayXf gain = norm(".weight") / (norm(".running_var") + epsilon).sqrt();
    filters.rowwise() *= gain.transpose();
    offsets = norm(".bias") - gain * norm(".running_mean");
  }
}

}  // namespace eyas
