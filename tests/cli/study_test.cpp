#include "support/program.h"

namespace eyas {
namespace {

TEST(Study, RunsEveryVariantAndSeedSharesShardsAndResumes) {
  const Scratch scratch;
  const fs::path file = scratch.write("tiny.yaml", R"(
question: <b>Which?</b>
recipe: quadrotor-smoke
seeds: [4, 5]
set:
  imitation: {samples_per_round: 200, validation_samples: 100, validation_episodes: 1}
  evaluation.episodes: 1
variants:
  hg: {imitation.method: hg-dagger}
  eil: {imitation.method: eil}
)");
  const fs::path out = scratch / "out";
  const Json metrics = eyas_json({"study", file, "--out", out});
  ASSERT_EQ(metrics["rows"].size(), 4);
  EXPECT_EQ(metrics["rows"][3]["variant"], "eil");
  EXPECT_EQ(metrics["rows"][3]["seed"], 5);
  EXPECT_EQ(metrics["rows"][3]["samples"], 400);
  EXPECT_GT(metrics["rows"][0]["doubt_threshold"], 0);
  const auto shared = [&](const char* shard) {
    return fs::equivalent(out / "cells/hg-seed4/data" / shard,
                          out / "cells/eil-seed4/data" / shard);
  };
  EXPECT_TRUE(shared("round01-00000.npz"));
  EXPECT_FALSE(shared("round02-00000.npz"));
  EXPECT_THAT(eyas_refusal({"train", "quadrotor-smoke", "--data", out / "cells/eil-seed4"}),
              HasSubstr("a learner's own actions"));

  for (const char* lost :
       {"metrics.json", "cells/hg-seed5/metrics.json", "cells/hg-seed5/policy.onnx"})
    fs::remove(out / lost);
  EXPECT_EQ(eyas_json({"resume", out}), metrics);

  Json plan = read_json(out / "study.json");
  plan["compare"] = "succes_rate";
  write_file(out / "study.json", format_json(plan));
  EXPECT_THAT(eyas_refusal({"resume", out}), HasSubstr("the nearest is 'success_rate'"));
}

TEST(Study, IsRefusedWholeBeforeAnyCellRuns) {
  const Scratch scratch;
  const auto refusal_of = [&](const std::string& variants) {
    return eyas_refusal({"study",
                         scratch.write("s.yaml", "recipe: quadrotor\nvariants:\n" + variants),
                         "--out", scratch / "out"});
  };
  EXPECT_THAT(refusal_of("  a: {}\n  b: {training.los: sse}"),
              HasSubstr("s.yaml:4: unknown option"));
  EXPECT_THAT(refusal_of("  ../a: {}"), HasSubstr("must be named"));
  EXPECT_FALSE(fs::exists(scratch / "out"));
}

TEST(Tune, PrintsGainsThatARecipeAcceptsAndThatFly) {
  const Scratch scratch;
  const Json metrics = eyas_json(
      {"tune", "quadrotor", "--set", "airframe.motor_lag_s=0.08", "--out", scratch / "out"});
  EXPECT_LT(metrics["refined_overshoot"], 0.05);
  EXPECT_LT(metrics["refined_overshoot"], metrics["recipe_overshoot"]);
  EXPECT_LT(metrics["refined_settling_s"], metrics.at("ziegler_nichols_settling_s"));
  EXPECT_LT(metrics["refined_overshoot"], metrics["ziegler_nichols_overshoot"]);
  const fs::path recipe =
      scratch.write("tuned.yaml", "base: quadrotor\nairframe.motor_lag_s: 0.08\n" +
                                      metrics["yaml"].get<std::string>());
  EXPECT_GE(eyas_json({"evaluate", recipe.string() + ":lattice", "--speed", "5", "--episodes",
                       "10"})["successes"],
            9);
}

}  // namespace
}  // namespace eyas
