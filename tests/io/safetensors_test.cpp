#include "eyas/io/safetensors.h"

#include <nlohmann/json.hpp>

#include "eyas/io/json.h"
#include "io/array_samples.h"
#include "io/log_samples.h"
#include "io/mutation.h"
#include "support/support.h"

namespace eyas {
namespace {

std::string file_of(const Json& header, const std::string& values) {
  return samples::bytes(uint64_t(header.dump().size())) + header.dump() + values;
}

std::string file_of(const Arrays& arrays) {
  Json header{{"__metadata__", {{"format", "pt"}}}};
  std::string values;
  for (const auto& [name, array] : arrays) {
    const size_t first = values.size();
    values.append(reinterpret_cast<const char*>(array.bytes()), array.spec().byte_count());
    header[name] = {{"dtype", array.dtype() == Dtype::float32 ? "F32" : "other"},
                    {"shape", array.shape()},
                    {"data_offsets", {first, values.size()}}};
  }
  return file_of(header, values);
}

Arrays read(const std::string& contents) {
  const Scratch scratch;
  return read_safetensors(scratch.write("a.safetensors", contents));
}

TEST(Safetensors, GivesTheFloatsOfAnyFileAndSurvivesCorruption) {
  int refused = 0;
  for (int index = 0; index < 100; ++index) {
    Arrays arrays = samples::random_arrays(index);
    const std::string contents = file_of(arrays);
    std::erase_if(arrays, [](const auto& entry) { return entry.second.dtype() != Dtype::float32; });
    EXPECT_EQ(read(contents), arrays);
    refused += refusal([&] { read(mutated(contents, index)); }) != "accepted";
  }
  EXPECT_GT(refused, 0);
}

TEST(Safetensors, RefusesSizesThatOverflowAndEndlessNesting) {
  const Json vast{{"dtype", "F32"}, {"shape", {1LL << 40, 1LL << 40, 0}}, {"data_offsets", {0, 0}}};
  EXPECT_THAT(refusal([&] { read(file_of({{"a", vast}}, "")); }), HasSubstr("its shape"));
  for (const char* key : {"shape", "data_offsets"}) {
    Json real = vast;
    real[key][0] = 1e85;
    EXPECT_THAT(refusal([&] { read(file_of({{"a", real}}, "")); }), HasSubstr("1e+85 is no count"));
  }
  EXPECT_THAT(refusal([] { read(samples::bytes(uint64_t{500'000}) + std::string(500'000, '[')); }),
              HasSubstr("nested over"));
}

}  // namespace
}  // namespace eyas
