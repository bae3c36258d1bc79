#include "eyas/runtime/policy.h"

#include "io/log_samples.h"
#include "io/mutation.h"
#include "support/support.h"

namespace eyas {
namespace {

// Models are written here in Protobuf's wire format, with the field numbers of onnx.proto.

std::string varint(uint64_t value) {
  return value < 128 ? std::string(1, char(value)) : char(128 + value % 128) + varint(value / 128);
}
std::string number(int field, int value) { return varint(field * 8) + varint(value); }
std::string text(int field, const std::string& value) {
  return varint(field * 8 + 2) + varint(value.size()) + value;
}
std::string entry(int field, const std::string& key, const std::string& value) {
  return text(field, text(1, key) + text(2, value));
}

/// The one float `w`, whose value is as `data` says.
std::string tensor(const std::string& data) {
  return number(1, 1) + number(2, 1) + text(8, "w") + data;
}
std::string in_file(const fs::path& location) {
  return tensor(entry(13, "location", location) + number(14, 1));
}

/// `action = operation(x, w)`, where `graph` supplies `w`.
std::string model(const std::string& graph, const std::string& operation = text(4, "Add")) {
  const std::string shape = text(2, text(1, number(1, 1)) + text(1, number(1, 1)));
  const std::string type = text(2, text(1, number(1, 1) + shape));
  const std::string node = text(1, "x") + text(1, "w") + text(2, "action") + operation;
  return number(1, 7) + text(8, number(2, 14)) + text(8, text(1, "other") + number(2, 1)) +
         entry(14, Policy::format_key, "1") +
         text(7, graph + text(1, node) + text(2, "policy") + text(11, text(1, "x") + type) +
                     text(12, text(1, "action") + type));
}

const std::string two = text(5, tensor(text(9, samples::bytes(2.F))));

std::string outcome(const std::string& onnx) {
  const Scratch scratch;
  scratch.write("beside.bin", samples::bytes(2.F));
  return refusal([&] { Policy::load(scratch.write("policy.onnx", onnx)); });
}

TEST(Policy, RunsAModelThatHoldsItsWeights) {
  const Policy policy = Policy::from_bytes(model(two));
  EXPECT_THAT(policy.act({{"x", Array::of<float>({1})}}), ElementsAre(3));
}

TEST(Policy, OpensNoOtherFile) {
  const Scratch elsewhere;
  for (const fs::path& location : {elsewhere.write("w.bin", "1234"), fs::path("beside.bin")}) {
    const std::string value = text(1, "value") + text(5, in_file(location)) + number(20, 4);
    const std::string constant = text(1, text(2, "w") + text(4, "Constant") + text(5, value));
    const std::string branch = text(1, text(4, "If") + text(5, text(6, constant)));
    for (const std::string& graph : {text(5, in_file(location)), constant, branch}) {
      EXPECT_THAT(outcome(model(graph)), HasSubstr("policy.onnx: its weights are in another file"));
    }
  }
}

TEST(Policy, RunsNoLoopAndNoOperatorOfItsOwn) {
  EXPECT_THAT(outcome(model(two, text(4, "Loop"))), HasSubstr("holds a Loop"));
  EXPECT_THAT(outcome(model(two, text(4, "PythonOp") + text(7, "other"))),
              HasSubstr("not a registered"));
}

TEST(Policy, RefusesEndlessNestingAndSurvivesCorruption) {
  std::string graph;
  for (int depth = 0; depth < 100; ++depth) graph = text(1, text(5, text(6, graph)));
  EXPECT_THAT(outcome(model(graph)), HasSubstr("nested too deeply"));
  int refused = 0;
  for (int index = 0; index < 100; ++index) {
    refused += outcome(mutated(model(two), index)) != "accepted";
  }
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace eyas
