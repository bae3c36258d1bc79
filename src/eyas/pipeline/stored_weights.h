#pragma once

#include "eyas/learn/network.h"
#include "eyas/pipeline/run_folder.h"

namespace eyas {

/// The weights among `state`, which is from a checkpoint of `run`. Throws InputError unless they
/// fit `network`.
Arrays weights_among(const Arrays& state, const RunFolder& run, const Network& network);

/// The same for a finished run: its fine-tuned weights, if it has any.
Arrays read_weights(const RunFolder& run, const Network& network);

}  // namespace eyas
