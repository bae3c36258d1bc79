#include "eyas/learn/mobilenet.h"

#include "eyas/io/csv.h"
#include "eyas/io/safetensors.h"
#include "eyas/learn/model_hub.h"
#include "eyas/sim/threads.h"
#include "eyas/train/trainer.h"
#include "support/support.h"

namespace eyas {
namespace {

TEST(MobileNet, AgreesWithTimm) {
  fs::path file;
  try {
    file = fetch_model("timm/mobilenetv3_small_100.lamb_in1k");
  } catch (const std::runtime_error& error) {
    GTEST_SKIP() << error.what();
  }
  constexpr int features = 576;
  Network network;
  const Node image = network.input("image", {Dtype::float32, {3, 48, 64}});
  network.head(network.flatten(network.mean_pool(add_mobilenet(network, image))),
               {std::vector<float>(features)}, 1);
  Arrays weights = network.initial_weights({0, Purpose::weights});
  load_mobilenet(file, weights);
  Array& identity = weights["head.candidates.weight"] = Array(Dtype::float32, {features, features});
  for (int i = 0; i < features; ++i) identity.data<float>()[i * (features + 1)] = 1;

  Array card(Dtype::float32, {1, 3, 48, 64});
  for (int i = 0; i < card.size(); ++i)
    card.data<float>()[i] = float(std::sin(0.001 * std::pow(i, 1.5)));
  const Array ours =
      Trainer(network, {}, weights, parallel_for).outputs({{"image", card}}).at("candidates");
  const auto timms =
      read_csv_columns(source_path("tests/data/timm_features.csv"), {"mean"}).values[0];
  EXPECT_THAT(ours.to_vector<float>(), testing::Pointwise(testing::DoubleNear(2e-3), timms));
}

TEST(Safetensors, ReadsFloatsAndRefusesWhatDoesNotAddUp) {
  const Scratch scratch;
  const auto file = [&](const std::string& shape) {
    const std::string header =
        R"({"a": {"dtype": "F32", "data_offsets": [0, 4], "shape": )" + shape + "}}";
    return scratch.write("a.safetensors", char(header.size()) + std::string(7, '\0') + header +
                                              std::string("\0\0\xc0\x3f", 4));
  };
  EXPECT_THAT(read_safetensors(file("[1]")).at("a").to_vector<float>(), ElementsAre(1.5));
  EXPECT_THAT(refusal([&] { read_safetensors(file("[9999999999]")); }),
              HasSubstr("disagrees with its shape"));
  EXPECT_THAT(refusal([&] { read_safetensors(scratch.write("b", "<html>Log in</html>")); }),
              HasSubstr("impossible"));
  EXPECT_THAT(refusal([] { fetch_model("../../etc"); }), HasSubstr("owner/model"));
}

}  // namespace
}  // namespace eyas
