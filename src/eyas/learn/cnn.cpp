#include "eyas/learn/cnn.h"

namespace eyas {

Node add_cnn(Network& network, Node image, const std::vector<int>& channels,
             const std::vector<int>& kernels, const std::vector<int>& strides) {
  if (kernels.size() != channels.size() || strides.size() != channels.size()) {
    throw InputError("network.channels, network.kernels and network.strides differ in length");
  }
  for (size_t i = 0; i < channels.size(); ++i) {
    image = network.convolution("backbone." + std::to_string(i), image,
                                {channels[i], kernels[i], strides[i]});
    image = network.each(Layer::Kind::relu, {image});
  }
  return image;
}

}  // namespace eyas
