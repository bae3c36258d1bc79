#pragma once

#include <string>

#include "eyas/core/options.h"
#include "eyas/io/files.h"
#include "eyas/learn/network.h"
#include "eyas/sim/episode.h"

namespace eyas {

/// The bytes of a `policy.onnx`. `options` go into its metadata, but for paths, which mean nothing
/// on another machine.
///
/// Weights that were learned through clipped actions mean nothing beyond [-1, 1], so they need
/// `clipped`.
std::string export_policy(const Network& network, const Arrays& weights, const Options& options,
                          bool clipped = false);

/// The same for an ONNX file that was trained elsewhere. Throws InputError unless it maps the
/// task's observation to its action.
std::string adopt_network(const fs::path& path, const Task& task, const Options& options);

}  // namespace eyas
