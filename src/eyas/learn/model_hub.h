#pragma once

#include <string>

#include "eyas/io/files.h"

namespace eyas {

/// The `model.safetensors` of a Hugging Face model such as `owner/name`, which is downloaded into
/// Eyas' cache the first time. Follows `HF_ENDPOINT` and `SSL_CERT_FILE`.
fs::path fetch_model(const std::string& name);

}  // namespace eyas
