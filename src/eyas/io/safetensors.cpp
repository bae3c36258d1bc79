#include "eyas/io/safetensors.h"

#include <cstring>

#include <nlohmann/json.hpp>

#include "eyas/io/json.h"

namespace eyas {
namespace {

Arrays parse_safetensors(std::string_view bytes) {
  constexpr uint64_t max_header_bytes = 1 << 20;
  uint64_t header_bytes = 0;
  if (bytes.size() < sizeof header_bytes) throw InputError("cut short");
  std::memcpy(&header_bytes, bytes.data(), sizeof header_bytes);
  bytes.remove_prefix(sizeof header_bytes);
  if (header_bytes > std::min<uint64_t>(max_header_bytes, bytes.size())) {
    throw InputError("its header's length is impossible");
  }
  const Json header = Json::parse(bytes.substr(0, header_bytes));
  const std::string_view values = bytes.substr(header_bytes);

  Arrays arrays;
  uint64_t unclaimed = values.size();  // So that overlapping tensors cannot multiply the file.
  for (const auto& [name, tensor] : header.items()) {
    if (name == "__metadata__" || tensor.at("dtype") != "F32") continue;
    const ArraySpec spec{Dtype::float32, tensor.at("shape").get<Shape>()};
    const auto [first, end] = tensor.at("data_offsets").get<std::array<uint64_t, 2>>();
    double byte_count = sizeof(float);
    for (const int64_t size : spec.shape) byte_count *= size < 0 ? std::nan("") : double(size);
    if (first > end || end > values.size() || end - first > unclaimed ||
        byte_count != double(end - first)) {
      throw InputError("tensor '" + name + "' is cut short, or disagrees with its shape");
    }
    unclaimed -= end - first;
    arrays[name] = Array::copy_of(spec, values.data() + first);
  }
  return arrays;
}

}  // namespace

Arrays read_safetensors(const fs::path& path) {
  const MappedFile file(path);
  try {
    return parse_safetensors(file.text());
  } catch (const std::exception& error) {
    throw InputError(path.string() + ": not a usable safetensors file: " + error.what());
  }
}

}  // namespace eyas
