#pragma once

#include <string>

#include "eyas/core/options.h"
#include "eyas/learn/network.h"

namespace eyas {

/// The bytes of a `policy.onnx`. `options` go into its metadata, but for paths, which mean nothing
/// on another machine.
std::string export_policy(const Network& network, const Arrays& weights, const Options& options);

}  // namespace eyas
