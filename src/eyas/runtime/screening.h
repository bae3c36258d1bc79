#pragma once

#include <string>
#include <string_view>

namespace eyas {

/// Throws InputError, which begins with `origin`, if the ONNX model would have ONNX Runtime open
/// another file or run a loop. What its own checks allow differs from one version to the next.
void screen_onnx(std::string_view model, const std::string& origin);

}  // namespace eyas
