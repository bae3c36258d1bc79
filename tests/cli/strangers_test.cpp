#include <regex>

#include "support/program.h"

namespace eyas {
namespace {

using testing::Not;

/// The smoke run as someone might send it, with a setting of its recipe changed.
fs::path sent_run(const Scratch& scratch, const std::string& key = "seed",
                  const std::string& value = "0") {
  const fs::path run = scratch / "sent";
  fs::remove_all(run);
  fs::copy(smoke_run(), run, fs::copy_options::recursive);
  const std::regex line('\n' + key + ": [^\n]*");
  write_file(run / "recipe.yaml",
             std::regex_replace(bytes_of(run / "recipe.yaml"), line, "") + key + ": " + value);
  return run;
}

TEST(Strangers, ARunReadsNothingOutsideItsFolderUnlessTrusted) {
  const Scratch scratch;
  const std::string world = scratch.write("mine.yaml", "start: [0, 0, 1]\ngoal: [3, 0, 1]");
  const fs::path run = sent_run(scratch, "world", "../mine.yaml");
  for (const char* verb : {"evaluate", "report"}) {
    EXPECT_THAT(eyas_refusal({verb, run}), AllOf(HasSubstr(world), HasSubstr("--trust")));
  }
  EXPECT_EQ(eyas_json({"evaluate", run, "--episodes", "1", "--trust"})["episodes"], 1);
  EXPECT_EQ(eyas_json({"evaluate", run, "--episodes", "1", "--world", world})["episodes"], 1);
  EXPECT_THAT(eyas_refusal({"evaluate", sent_run(scratch, "base", world)}),
              HasSubstr("unknown option 'base'"));

  sent_run(scratch);
  for (const char* name : {"metrics.json", "policy.onnx"}) fs::remove(run / name);
  Json job = read_json(run / "job.json");
  job["data"] = {smoke_run().string()};
  write_file(run / "job.json", job.dump());
  EXPECT_THAT(eyas_refusal({"resume", run}), HasSubstr("outside a run that was not made here"));
}

TEST(Strangers, AVastNetworkIsRefusedBeforeItIsMade) {
  const Scratch scratch;
  std::string layers = "network.planning_layers=[4096";
  for (int i = 0; i < 1000; ++i) layers += ", 4096";
  EXPECT_THAT(
      eyas_refusal({"run", "quadrotor-smoke", "--set", layers + ']', "--out", scratch / "run"}),
      HasSubstr("100 million weights"));
}

TEST(Strangers, OnesOwnRunNeedsNoTrustEvenOnceMoved) {
  const Scratch scratch;
  const std::string world = scratch.write("mine.yaml", "start: [0, 0, 1]\ngoal: [3, 0, 1]");
  eyas_json({"collect", "quadrotor-smoke", "--set", "world=" + world, "--set",
             "imitation.samples_per_round=50", "--out", scratch / "run"});
  fs::remove(scratch / "run/metrics.json");
  fs::copy(scratch / "run", scratch / "copy", fs::copy_options::recursive);
  fs::rename(scratch / "run", scratch / "moved");
  EXPECT_THAT(eyas_refusal({"resume", scratch / "copy"}), HasSubstr("--trust"));
  EXPECT_EQ(eyas_json({"resume", scratch / "moved"})["samples"], 50);
}

TEST(Strangers, NoLinkLeadsOutOfARunOrADataset) {
  const Scratch scratch;
  const fs::path run = sent_run(scratch);
  for (const char* name : {"checkpoints", "data", "policy.onnx"}) {
    fs::remove_all(run / name);
    fs::create_symlink(smoke_run() / name, run / name);
  }
  for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
           {"resume", run},
           {"predict", run, "image.png"},
           {"train", "quadrotor-smoke", "--data", run},
           {"train", "quadrotor-smoke", "--data", smoke_run(), "--from", run}}) {
    EXPECT_THAT(eyas_refusal(command), HasSubstr("a link out of"));
  }
}

TEST(Strangers, APolicyNamesNoFile) {
  const Scratch scratch;
  const auto field = [](char tag, const std::string& text) {
    return std::string{tag, char(text.size())} + text;
  };
  const std::string metadata = field('r', field(10, "eyas.option.tasks") + field(18, "mine.csv"));
  const fs::path policy =
      scratch.write("policy.onnx", bytes_of(smoke_run() / "policy.onnx") + metadata);
  EXPECT_THAT(eyas_refusal({"evaluate", policy}), HasSubstr("names a file as 'tasks'"));
  EXPECT_THAT(eyas_refusal({"predict", policy, "a.png"}), HasSubstr("names a file as 'tasks'"));
}

TEST(Strangers, AModelsNamesStayTextAndItsFilesStayInItsFolder) {
  const Scratch scratch;
  const std::string name = "=1+<marquee>";
  const std::string flight = bytes_of(source_path("examples/blimp/flight.csv"));
  scratch.write(name + ".csv", flight.substr(0, flight.find("\n60.0,")));
  std::string spec = bytes_of(source_path("examples/blimp/identify.yaml"));
  for (const auto& [from, to] :
       {std::pair{"tail:", name + ':'},
        {"{command: [1500, 2000]}", "{command: [1500, 2000], input: " + name + '}'},
        {"flight.csv", name + ".csv"}}) {
    spec.replace(spec.find(from), std::strlen(from), to);
  }
  const fs::path model = scratch / "model";
  eyas_json({"identify", scratch.write("spec.yaml", spec + "folds: 2\nfit_horizon_s: 0.25"),
             "--out", model});
  EXPECT_THAT(bytes_of(model / "report.html"),
              AllOf(HasSubstr("&lt;marquee&gt;"), Not(HasSubstr("<marquee>"))));

  std::vector<std::string> evaluate{"evaluate", "blimp:pid",    "--episodes",
                                    "1",        "--set",        "model=" + model.string(),
                                    "--out",    scratch / "out"};
  eyas_json(evaluate);
  EXPECT_THAT(bytes_of(scratch / "out/episodes/0.csv"), HasSubstr(",\"'" + name + '"'));

  fs::rename(model / "model.npz", scratch / "model.npz");
  fs::create_symlink(scratch / "model.npz", model / "model.npz");
  EXPECT_THAT(eyas_refusal(evaluate), HasSubstr("holds no model.npz"));
}

}  // namespace
}  // namespace eyas
