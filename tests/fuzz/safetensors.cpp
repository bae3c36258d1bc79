#include "eyas/io/safetensors.h"

#include "fuzz/fuzzer.h"
#include "io/log_samples.h"

namespace eyas::fuzz {

std::vector<std::string> seeds() {
  const std::string header =
      R"({"__metadata__":{"format":"pt"},"a":{"dtype":"F32","shape":[1,2],"data_offsets":[0,8]},)"
      R"("b":{"dtype":"I64","shape":[],"data_offsets":[8,16]},)"
      R"("c":{"dtype":"F32","shape":[3,0,2],"data_offsets":[16,16]}})";
  const std::string values = samples::bytes(1.F, 2.F, int64_t(3));
  return {samples::bytes(uint64_t(header.size())) + header + values, header};
}

// A bare header is given its length, which the fuzzer would seldom keep in step with it.
void consume(std::string_view bytes) {
  std::string file(bytes);
  if (bytes.starts_with("{\"")) {
    file = samples::bytes(uint64_t(file.size())) + file + std::string(16, '\0');
  }
  read_safetensors(as_file(file, "a.safetensors"));
}

}  // namespace eyas::fuzz
