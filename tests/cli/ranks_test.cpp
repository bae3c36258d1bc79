#include <chrono>
#include <csignal>
#include <map>
#include <thread>

#include "support/program.h"

namespace eyas {
namespace {

using Words = std::vector<std::string>;

class OnRanks : public testing::Test {
 protected:
  void SetUp() override {
    if (run_program({"unshare", "--map-root-user", "--net", "true"}).status != 0) {
      GTEST_SKIP() << "needs network namespaces";
    }
  }

  /// Each rank is a machine of its own, and runs the shell command `first` before Eyas.
  static Words command(int ranks, Words arguments, const std::string& first = ":") {
    arguments.insert(arguments.end(), {"--threads", "1", "--json"});
    Words words = eyas_command(arguments);
    if (ranks > 0) {
      words.insert(words.begin(),
                   {"timeout", "300", source_path("tests/support/cluster.sh"),
                    std::to_string(ranks), "sh", "-c", first + "; exec \"$@\"", "-"});
    }
    return words;
  }

  /// What a command prints, and a hash of each file that it leaves. 0 ranks is without mpirun.
  std::map<std::string, size_t> results(int ranks, Words arguments) const {
    const fs::path out = scratch / (arguments[0] + std::to_string(ranks));
    arguments.insert(arguments.end(), {"--out", out});
    const Process::Result result = run_program(command(ranks, arguments));
    EXPECT_EQ(result.status, 0) << result.error;
    auto hashes = hashes_in(out);
    hashes["printed"] = std::hash<std::string>()(result.out);
    return hashes;
  }

  /// Leaves out the files that hold timings, or that tell one folder from another.
  static std::map<std::string, size_t> hashes_in(const fs::path& folder) {
    std::map<std::string, size_t> hashes;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      const fs::path& file = entry.path();
      if (fs::is_directory(file) || file.stem() == "latest" || file.stem() == "report" ||
          file.stem() == "origin")
        continue;
      hashes[fs::relative(file, folder)] = std::hash<std::string_view>()(MappedFile(file).text());
    }
    return hashes;
  }

  Scratch scratch;
  std::string tiny = scratch.write("tiny.yaml", R"(
base: quadrotor-smoke
imitation: {samples_per_round: 500, shard_samples: 100, validation_samples: 200, validation_episodes: 2}
evaluation: {episodes: 3}
report: {worlds: [forest], speeds_mps: [7]}
)");
};

TEST_F(OnRanks, CollectAndEvaluateGiveTheSameFilesOnAnyNumber) {
  for (const Words& arguments : {Words{"collect", tiny}, {"evaluate", tiny + ":lattice"}}) {
    const auto alone = results(0, arguments);
    EXPECT_GE(alone.size(), 5);
    for (const int ranks : {1, 2, 4}) EXPECT_EQ(results(ranks, arguments), alone) << ranks;
  }
}

TEST_F(OnRanks, ARunGivesTheSamePolicyAndScores) {
  const auto alone = results(0, {"run", tiny});
  EXPECT_TRUE(alone.contains("policy.onnx"));
  EXPECT_EQ(results(2, {"run", tiny}), alone);
}

TEST_F(OnRanks, AStudyGivesTheSameCells) {
  const std::string study = scratch.write("study.yaml",
                                          "recipe: tiny.yaml\nseeds: [1]\nvariants: {a: {}, b: "
                                          "{training.loss: sse}, c: {imitation.rounds: 1}}");
  const auto alone = results(0, {"study", study});
  EXPECT_TRUE(alone.contains("cells/c-seed1/policy.onnx"));
  EXPECT_EQ(results(2, {"study", study}), alone);
}

TEST_F(OnRanks, WhenOneDiesAllStopAndResumeKeepsTheFinishedShards) {
  const Words collect{"collect", "quadrotor-smoke"};
  const fs::path run = scratch / "run";
  const fs::path shard = run / "data/round01-00004.npz";
  const Process job(command(2, {collect[0], collect[1], "--out", run},
                            "echo $$ >" + (scratch / "pid").string() + "$PMIX_RANK"));
  for (int i = 0; i < 30'000 && !fs::exists(shard); ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  const auto written = fs::last_write_time(shard);
  kill(std::stoi(read_file(scratch / "pid1", 100)), SIGKILL);
  const Process::Result result = job.wait();
  EXPECT_EQ(result.status, 128 + SIGKILL);
  EXPECT_THAT(result.error, AllOf(HasSubstr("rank 1"), HasSubstr("10.0.0.2"), HasSubstr("Killed")));
  ASSERT_FALSE(fs::exists(run / "metrics.json"));

  ASSERT_EQ(run_program(command(3, {"resume", run})).status, 0);
  EXPECT_EQ(fs::last_write_time(shard), written);
  auto whole = results(0, collect);
  whole.erase("printed");
  EXPECT_EQ(hashes_in(run), whole);
}

TEST_F(OnRanks, AnErrorOnAnyOfThemIsTheJobsError) {
  const fs::path local = scratch / "local";
  fs::create_directory(local);
  const Process::Result unshared = run_program(command(2, {"collect", tiny, "--out", local / "run"},
                                                       "mount -t tmpfs none " + local.string()));
  EXPECT_EQ(unshared.status, 1);
  EXPECT_THAT(unshared.error, AllOf(HasSubstr("rank 1: "), HasSubstr("must share")));

  const Process::Result refused = run_program(command(2, {"collect", "quadrotr"}));
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.error, HasSubstr("the nearest is 'quadrotor'"));
}

}  // namespace
}  // namespace eyas
