#include "eyas/io/csv.h"
#include "support/program.h"

namespace eyas {
namespace {

fs::path blimp_run() { return finished_run("blimp-smoke"); }

TEST(Blimp, RunLogsIdentifiesAndLearnsBetterThanTheUntunedPid) {
  for (const char* file : {"logs/excitation.csv", "model/model.npz", "model/report.html",
                           "baseline/policy.onnx", "report.html"}) {
    EXPECT_TRUE(fs::exists(blimp_run() / file)) << file;
  }
  const Json cell = read_json(blimp_run() / "metrics.json")["cells"][0];
  EXPECT_THAT(cell["policy"]["caveat"].get<std::string>(), HasSubstr("stand-in"));
  EXPECT_LT(cell["policy"]["cost"].get<double>(), cell["expert"]["cost"].get<double>());
  EXPECT_EQ(eyas_json({"evaluate", blimp_run() / "policy.onnx"})["cost"], cell["policy"]["cost"]);
}

TEST(Blimp, OnAGivenModelNothingIsLoggedAndTheScoreIsAPrediction) {
  const Scratch scratch;
  const Json metrics = eyas_json({"run", "blimp-smoke", "--out", scratch / "run", "--set",
                                  "model=" + (blimp_run() / "model").string()});
  EXPECT_THAT(metrics["cells"][0]["policy"]["caveat"].get<std::string>(), HasSubstr("prediction"));
  EXPECT_FALSE(fs::exists(scratch / "run/logs"));
}

TEST(Blimp, APidIsItsOwnBaseline) {
  const Scratch scratch;
  const Process::Result result =
      run_program(eyas_command({"run", "blimp-smoke", "--out", scratch / "run", "--set",
                                "logging.rounds=0", "--set", "controller.kind=pid"}));
  EXPECT_THAT(result.error, testing::Not(HasSubstr("Tuning the baseline")));
  const Json cell = read_json(scratch / "run/metrics.json")["cells"][0];
  EXPECT_EQ(cell["policy"], cell["baseline"]);
}

TEST(Blimp, AHeadingPolicyIsRefusedAWaypoint) {
  EXPECT_THAT(eyas_refusal({"evaluate", blimp_run(), "--set", "task=waypoint"}),
              HasSubstr("onboard.steers was heading"));
}

TEST(Blimp, ALaterRoundAddsTheControllersOwnFlights) {
  const Scratch scratch;
  eyas_json({"train", "blimp-smoke", "--out", scratch / "run", "--set", "logging.rounds=2", "--set",
             "logging.flights=2", "--set", "logging.excitation_s=30", "--set",
             "controller.kind=network"});
  EXPECT_THAT(read_file(scratch / "run/logs/identify.yaml", 1000),
              HasSubstr("[excitation.csv, flight001.csv, flight002.csv]"));
  EXPECT_FALSE(bytes_of(scratch / "run/round1/policy.onnx") ==
               bytes_of(scratch / "run/policy.onnx"));
}

TEST(Blimp, LogsWithSteadyCommandsAreRefusedWithAnExcitationToFly) {
  SKIP_WITHOUT_SHARED_DATA();
  const Scratch scratch;
  eyas_json({"identify", shared_data("blimp/identify-few.yaml"), "--out", scratch / "model",
             "--set", "gp.kernel_points=20", "--set", "gp.inducing_points=20"});
  EXPECT_THAT(eyas_refusal({"run", "blimp", "--out", scratch / "run", "--set",
                            "model=" + (scratch / "model").string()}),
              AllOf(HasSubstr("left_thrust or right_thrust"), HasSubstr("excitation.csv")));
  const auto thrusts_n =
      read_csv_columns(scratch / "run/excitation.csv", {"left_thrust"}).values[0];
  EXPECT_EQ(std::ranges::min(thrusts_n), 0);
  EXPECT_EQ(std::ranges::max(thrusts_n), 0.06);
}

TEST(Blimp, StudyPairsVariantsOnOneModel) {
  const Scratch scratch;
  const fs::path study = scratch.write("study.yaml", R"(recipe: blimp-smoke
seeds: [0, 1]
compare: cost
set: {logging.excitation_s: 30, rl.steps: 2000}
variants: {enhanced: {}, gp: {learn_on: gp}}
)");
  const Json metrics = eyas_json({"study", study, "--out", scratch / "out"});
  const auto cost = [&](int row) { return metrics["rows"][row]["cost"].get<double>(); };
  const double first = cost(2) - cost(0);
  const double second = cost(3) - cost(1);
  const Json& difference = metrics["differences"][0];
  EXPECT_NEAR(difference["mean"], (first + second) / 2, 1e-9);
  // Student's t with one degree of freedom reaches 12.706.
  EXPECT_NEAR(
      (difference["interval95"][1].get<double>() - (first + second) / 2) / std::abs(first - second),
      12.706 / 2, 0.01);
  const auto model = [&](const std::string& cell) {
    return read_file(scratch / "out/cells" / cell / "model/model.npz", 1 << 26);
  };
  EXPECT_EQ(model("gp-seed0"), model("enhanced-seed0"));
}

}  // namespace
}  // namespace eyas
