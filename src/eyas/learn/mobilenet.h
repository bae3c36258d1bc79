#pragma once

#include "eyas/io/files.h"
#include "eyas/learn/network.h"

namespace eyas {

/// Appends the features of MobileNetV3-small (Howard et al., 2019) to an image of three channels:
/// 576 channels at a 32nd of its size. Batch normalisation is folded into the convolutions.
Node add_mobilenet(Network& network, Node image);

/// Replaces its entries in `weights` with those of timm's `mobilenetv3_small_100` in a safetensors
/// file. Throws InputError.
void load_mobilenet(const fs::path& path, Arrays& weights);

}  // namespace eyas
