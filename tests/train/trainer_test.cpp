#include "eyas/train/trainer.h"

#include <algorithm>

#include "eyas/learn/export.h"
#include "eyas/runtime/policy.h"
#include "eyas/sim/threads.h"
#include "support/support.h"

namespace eyas {
namespace {

using Kind = Layer::Kind;

Network every_kind_of_layer() {
  Network net;
  Node image = net.mark_zeros(net.input("image", {Dtype::uint8, {1, 6, 9}}));
  image = net.each(Kind::hard_swish, {net.convolution("a", image, {4, 3, 2})});
  const Node gate =
      net.each(Kind::hard_sigmoid, {net.convolution("gate", net.mean_pool(image), {4})});
  image = net.each(Kind::multiply, {image, gate});
  image = net.each(Kind::add, {image, net.convolution("depthwise", image, {4, 3, 1, 4})});
  const Node flat = net.flatten(net.convolution("patches", image, {3, 2, 2}));
  const Node state = net.input("state", {Dtype::float32, {1}});
  net.head(net.perceptron("top", net.concatenate(flat, state), {16}), {{-0.5, 0}, {0.5, 0}}, 0.3F);
  return net;
}

/// The second candidate is better when the state is positive, and its action follows the state.
Arrays make_batch(const Network& network, int64_t rows, uint64_t index) {
  Random random(1, Purpose::training, index);
  Arrays batch;
  for (const auto& [name, spec] : network.sample_specs())
    batch[name] = Array(spec.dtype, with_rows(rows, spec.shape));
  std::generate_n(batch["image"].data<uint8_t>(), batch["image"].size(),
                  [&] { return 80 * random.below(3); });
  for (int64_t row = 0; row < rows; ++row) {
    const auto state = float(random.symmetric(1));
    batch["state"].data<float>()[row] = state;
    batch["costs"].data<float>()[2 * row] = state;
    std::ranges::copy(std::array{-0.5F, 0.F, 0.5F, state / 2},
                      batch["candidates"].data<float>() + 4 * row);
  }
  return batch;
}

class Training : public testing::Test {
 protected:
  Network network = every_kind_of_layer();
  Trainer trainer{network, {}, network.initial_weights({1, Purpose::weights}), parallel_for};

  void train(Trainer& which, int first, int last) const {
    for (int step = first; step < last; ++step) {
      which.step(2, [&](int part) { return make_batch(network, 16, 2 * step + part); }, 0.01);
    }
  }
  Policy exported() const {
    return Policy::from_bytes(export_policy(network, trainer.weights(), {}));
  }
};

TEST_F(Training, LearnsToChooseAndToAdjust) {
  train(trainer, 0, 200);
  const auto act = [&](float state) {
    return exported().act(
        {{"image", Array(Dtype::uint8, {1, 6, 9})}, {"state", Array::of<float>({state})}});
  };
  EXPECT_THAT(act(-0.6F), testing::Pointwise(testing::FloatNear(0.1F), {-0.5F, 0.F}));
  EXPECT_THAT(act(0.6F), testing::Pointwise(testing::FloatNear(0.1F), {0.5F, 0.3F}));
}

TEST_F(Training, OnnxRuntimeAgreesWithLibTorch) {
  train(trainer, 0, 10);
  const Arrays batch = make_batch(network, 5, 999);
  const Arrays outputs = trainer.outputs(batch);
  ASSERT_EQ(outputs.size(), 2);
  for (const auto& [name, expected] : outputs) {
    EXPECT_THAT(exported().run(batch, name).to_vector<float>(),
                testing::Pointwise(testing::FloatNear(1e-5F), expected.to_vector<float>()));
  }
}

TEST(Tiles, ThatLeaveAMarginGiveWhatOnnxRuntimeDoes) {
  Network net;
  Node image = net.mark_zeros(net.input("image", {Dtype::uint8, {1, 14, 19}}));
  image = net.each(Kind::relu, {net.convolution("fine", image, {4, 2, 2})});
  const Node flat = net.flatten(net.convolution("coarse", image, {5, 3, 3}));
  net.head(net.concatenate(flat, net.input("state", {Dtype::float32, {1}})), {{-0.5, 0}, {0.5, 0}},
           1);
  Trainer trainer(net, {}, net.initial_weights({1, Purpose::weights}), parallel_for);
  trainer.step(2, [&](int part) { return make_batch(net, 4, part); }, 0.01);
  const Policy policy = Policy::from_bytes(export_policy(net, trainer.weights(), {}));
  for (const int64_t rows : {1, 5}) {
    const Arrays batch = make_batch(net, rows, 9);
    EXPECT_THAT(policy.run(batch, "scores").to_vector<float>(),
                testing::Pointwise(testing::FloatNear(1e-5F),
                                   trainer.outputs(batch).at("scores").to_vector<float>()));
  }
}

TEST_F(Training, CarriesOnExactlyFromItsState) {
  train(trainer, 0, 5);
  Trainer restored(network, {}, trainer.state(), parallel_for);
  train(trainer, 5, 10);
  train(restored, 5, 10);
  EXPECT_TRUE(restored.weights() == trainer.weights());
}

TEST_F(Training, StopsAtANaNBeforeItReachesTheWeights) {
  Arrays batch = make_batch(network, 4, 0);
  batch["state"].data<float>()[0] = std::nanf("");
  const Arrays before = trainer.weights();
  EXPECT_THROW(trainer.step(1, [&](int) { return batch; }, 0.01), std::runtime_error);
  EXPECT_TRUE(trainer.weights() == before);
}

}  // namespace
}  // namespace eyas
