
#include <csignal>

#include "eyas/io/csv.h"
#include "support/program.h"

namespace eyas {
namespace {

TEST(Run, LeavesAPolicyThatBeatsFlyingBlindAndItsEvidence) {
  const Json metrics = read_json(smoke_run() / "metrics.json");
  int policy = 0;
  int blind = 0;
  for (const Json& cell : metrics["cells"]) {
    policy += cell["policy"]["successes"].get<int>();
    blind += cell["baseline"]["successes"].get<int>();
  }
  EXPECT_GT(policy, 2 * blind);
  EXPECT_NE(bytes_of(smoke_run() / "report.html").find("<h2>Replay</h2>"), std::string::npos);
  EXPECT_EQ(eyas_json({"report", smoke_run()}), metrics);
  EXPECT_THAT(eyas_refusal({"run", "quadrotor-smoke", "--out", smoke_run()}),
              HasSubstr("never overwritten"));
}

TEST(Run, ResumesToTheSamePolicyAfterCtrlCAndAfterAKill) {
  const Scratch scratch;
  const fs::path run = scratch / "run";
  const fs::path unbroken = scratch / "unbroken";
  const fs::path recipe = source_path("tests/crashes/inputs/quadrotor.yaml");
  const Json metrics = eyas_json({"run", recipe, "--out", unbroken});
  const Process first(eyas_command({"run", recipe, "--out", run}));
  wait_for(run / "data/round01-00000.npz");
  first.send(SIGINT);
  ASSERT_EQ(first.wait().status, 128 + SIGINT);

  const Process second(eyas_command({"resume", run}));
  wait_for(run / "data/round02-00000.npz");
  second.send(SIGSTOP);
  EXPECT_THAT(eyas_refusal({"resume", run}), HasSubstr("another command is writing"));
  second.send(SIGKILL);
  ASSERT_EQ(second.wait().status, 128 + SIGKILL);
  ASSERT_FALSE(fs::exists(run / "policy.onnx"));
  EXPECT_THAT(eyas_refusal({"train", recipe, "--data", unbroken, "--from", run}),
              HasSubstr("resume it"));

  EXPECT_EQ(eyas_json({"resume", run}), metrics);
  EXPECT_TRUE(bytes_of(run / "policy.onnx") == bytes_of(unbroken / "policy.onnx"));
}

TEST(Collect, GivesTheSameShardsOnAnyNumberOfThreadsAndNumpyOpensThem) {
  const Scratch scratch;
  for (const char* threads : {"1", "3"}) {
    eyas_json({"collect", "quadrotor-smoke", "--set", "imitation.samples_per_round=900", "--set",
               "imitation.shard_samples=300", "--threads", threads, "--out", scratch / threads});
  }
  for (const char* shard : {"data/round01-00000.npz", "data/round01-00002.npz"}) {
    EXPECT_TRUE(bytes_of(scratch / "1" / shard) == bytes_of(scratch / "3" / shard));
  }
  const auto numpy = run_program({"python", "-c",
                                  "import numpy, sys; print(numpy.load(sys.argv[1])['view'].shape)",
                                  scratch / "1/data/round01-00000.npz"});
  EXPECT_EQ(numpy.out, "(300, 1, 24, 32)\n");
}

TEST(Train, FineTuningStartsWhereTheRunLeftOff) {
  const Scratch scratch;
  const auto loss = [&](const char* name, std::vector<std::string> extra) {
    extra.insert(extra.begin(), {"train", "quadrotor-smoke", "--data", smoke_run(), "--out",
                                 scratch / name, "--set", "training.final_epochs=0.05", "--set",
                                 "imitation.validation_episodes=1"});
    return eyas_json(extra)["validation_loss"].get<double>();
  };
  EXPECT_LT(loss("tuned", {"--from", smoke_run()}), loss("fresh", {}) - 0.2);
  EXPECT_TRUE(fs::exists(scratch / "tuned/policy.onnx"));
}

TEST(Init, PrintsARecipeThatReadsBackTheSame) {
  const Scratch scratch;
  const auto printed =
      run_program(eyas_command({"init", "quadrotor-smoke", "--set", "camera.fov_deg=70"}));
  EXPECT_THAT(printed.out, testing::ContainsRegex("fov_deg: 70 +# Horizontal"));
  EXPECT_EQ(run_program(eyas_command({"init", scratch.write("mine.yaml", printed.out)})).out,
            printed.out);
}

TEST(Evaluate, WritesEachFlightAndSeesThePolicySettleAtTheGoal) {
  const Scratch scratch;
  const fs::path scene = scratch.write("scene.yaml", "start: [0, 0, 1.5]\ngoal: [-6, 9, 2]");
  const Json metrics =
      eyas_json({"evaluate", smoke_run() / "policy.onnx", "--world", scene, "--episodes", "2",
                 "--set", "hover_s=5", "--out", scratch / "out"});
  EXPECT_EQ(metrics["outcomes"]["success"], 2);
  EXPECT_EQ(read_json(scratch / "out/metrics.json"), metrics);
  const auto flown = read_csv_columns(scratch / "out/episodes/1.csv", {"t", "x", "y", "z"}).values;
  for (size_t row = 1; row < flown[0].size(); ++row)
    ASSERT_LE(flown[0][row] - flown[0][row - 1], 0.02);
  for (size_t row = flown[0].size() - 100; row < flown[0].size(); ++row) {
    ASSERT_LT(std::hypot(flown[1][row] + 6, flown[2][row] - 9, flown[3][row] - 2), 0.3);
  }
}

TEST(Evaluate, FliesEveryPublishedTask) {
  SKIP_WITHOUT_SHARED_DATA();
  const Json metrics = eyas_json({"evaluate", "quadrotor:blind", "--speed", "2", "--world",
                                  shared_data("maps/forest_gen/forest0.bt"), "--tasks",
                                  shared_data("maps/forest_gen/tasks0.csv")});
  EXPECT_EQ(metrics["episodes"], 100);
  EXPECT_GT(metrics["outcomes"]["collision"], 10);
}

TEST(Refusals, NameTheCause) {
  const Scratch scratch;
  EXPECT_THAT(
      eyas_refusal({"run", "quadrotor", "--set", "camera.fov=80", "--out", scratch / "out"}),
      HasSubstr("did you mean 'camera.fov_deg'"));
  EXPECT_THAT(
      eyas_refusal({"run", "quadrotor", "--set", "airframe.mass_kg=5", "--out", scratch / "out"}),
      HasSubstr("hovers at"));
  EXPECT_THAT(eyas_refusal({"run", "quadrotor", "--device", "gpu", "--out", scratch / "out"}),
              HasSubstr("one of cpu, cuda"));
  EXPECT_FALSE(fs::exists(scratch / "out"));
  EXPECT_THAT(eyas_refusal({"run", "quadrotr"}), HasSubstr("nearest is 'quadrotor'"));
  EXPECT_THAT(eyas_refusal({"evaluate", "quadrotor:blind", "--sped", "3"}),
              HasSubstr("did you mean '--speed'"));
  EXPECT_THAT(eyas_refusal({"evaluate", smoke_run(), "--speed", "12"}),
              HasSubstr("outside 0.5 to 10 m/s"));
  EXPECT_THAT(eyas_refusal({"evaluate", smoke_run(), "--set", "onboard.speed_range_mps=[1, 20]"}),
              HasSubstr("cannot change"));
  EXPECT_THAT(eyas_refusal({"evaluate", scratch.write("policy.onnx", "text")}),
              HasSubstr("not an ONNX file"));
}

}  // namespace
}  // namespace eyas
