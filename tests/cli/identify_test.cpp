#include "support/program.h"

namespace eyas {
namespace {

TEST(Identify, TheReadmesExampleGivesAModelThatBeatsHoldingTheVelocity) {
  const Scratch scratch;
  const Json metrics = eyas_json(
      {"identify", source_path("examples/blimp/identify.yaml"), "--out", scratch / "model"});
  const auto error_m = [&](const char* model) {
    return metrics.at("models").at(model).at("position_rmse_m").at("2").get<double>();
  };
  EXPECT_LT(error_m("enhanced"), error_m("constant") / 2);
  EXPECT_EQ(read_json(scratch / "model/metrics.json"), metrics);
  EXPECT_THAT(
      eyas_refusal({"run", "quadrotor-smoke", "--set", "model=" + (scratch / "model").string()}),
      HasSubstr("blimp"));
}

}  // namespace
}  // namespace eyas
