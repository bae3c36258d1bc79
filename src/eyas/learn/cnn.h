#pragma once

#include <vector>

#include "eyas/learn/network.h"

namespace eyas {

/// Convolutions named `backbone.0` onward, each followed by a ReLU. The lists are the options of
/// the same names in a recipe's `network`. Throws InputError if they differ in length.
Node add_cnn(Network& network, Node image, const std::vector<int>& channels,
             const std::vector<int>& kernels, const std::vector<int>& strides);

}  // namespace eyas
