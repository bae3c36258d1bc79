#include "eyas/io/safetensors.h"

#include <nlohmann/json.hpp>

#include "eyas/io/binary.h"
#include "eyas/io/json.h"
#include "eyas/io/shapes.h"

namespace eyas {
namespace {

/// The library would cast a real number of any size.
std::vector<int64_t> counts_in(const Json& list) {
  for (const Json& count : list) {
    if (!count.is_number_unsigned()) throw InputError(count.dump().substr(0, 40) + " is no count");
  }
  return list;
}

Arrays parse_safetensors(std::string_view bytes) {
  constexpr uint64_t max_header_bytes = 1 << 20;
  ByteReader reader(bytes);
  const auto header_bytes = reader.read<uint64_t>();
  if (header_bytes > max_header_bytes) throw InputError("its header's length is impossible");
  const Json header = parse_json(reader.take(header_bytes));
  const std::string_view values = reader.rest();

  Arrays arrays;
  uint64_t unclaimed = values.size();  // So that overlapping tensors cannot multiply the file.
  for (const auto& [name, tensor] : header.items()) {
    if (name == "__metadata__" || tensor.at("dtype") != "F32") continue;
    const ArraySpec spec{Dtype::float32, counts_in(tensor.at("shape"))};
    const std::vector<int64_t> offsets = counts_in(tensor.at("data_offsets"));
    const uint64_t first = offsets.at(0), end = offsets.at(1);

    if (first > end || end > values.size() || end - first > unclaimed ||
        !fills(spec, end - first)) {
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
