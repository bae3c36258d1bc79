#pragma once

#include <string>

#include "eyas/train/trainer.h"

namespace eyas {

/// Throws unless ONNX Runtime gets from `onnx` what `trainer` gets from its network, on `batch`.
/// No policy is written without this.
void require_faithful_export(const std::string& onnx, const Trainer& trainer, const Arrays& batch);

}  // namespace eyas
