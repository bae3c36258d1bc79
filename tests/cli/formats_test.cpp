#include <sstream>

#include "eyas/pipeline/checkpoint.h"
#include "support/program.h"

// What earlier releases stored, as tests/data/record_formats.py recorded it, must stay usable.

namespace eyas {
namespace {

class StoredFormat : public testing::TestWithParam<std::string> {
 protected:
  StoredFormat() {
    fs::copy(stored, scratch.path(), fs::copy_options::recursive);
    fs::current_path(scratch.path());
  }
  ~StoredFormat() override { fs::current_path(before); }

  /// Learning must have gone on from the stored checkpoint, and not begun again, which would
  /// have taken other times.
  void expect_carried_on(const fs::path& run) const {
    const std::vector<double> earlier =
        Checkpoint::read(stored / run / "checkpoints/latest.npz").history.cpu_s;
    std::vector<double> later = Checkpoint::read(run / "checkpoints/latest.npz").history.cpu_s;
    ASSERT_FALSE(earlier.empty()) << run;
    ASSERT_GT(later.size(), earlier.size()) << run;
    later.resize(earlier.size());
    EXPECT_EQ(later, earlier) << run;
    EXPECT_TRUE(fs::exists(run / "policy.onnx")) << run;
  }

  Scratch scratch;
  fs::path before = fs::current_path();
  fs::path stored = source_path("tests/data") / GetParam();
};
INSTANTIATE_TEST_SUITE_P(Each, StoredFormat, testing::Values("format-1"));

TEST_P(StoredFormat, UnfinishedRunsAndStudiesResume) {
  for (const char* run : {"runs/imitation", "runs/ppo", "runs/sac", "runs/study"})
    eyas_json({"resume", run});
  for (const char* run : {"runs/imitation", "runs/ppo", "runs/sac", "runs/study/cells/only-seed0"})
    expect_carried_on(run);
}

TEST_P(StoredFormat, ItsShardsTrain) {
  EXPECT_EQ(eyas_json({"train", "runs/imitation/recipe.yaml", "--data", "runs/imitation/data",
                       "--set", "imitation.validation_episodes=1", "--out", "trained"})["samples"],
            16 * std::distance(fs::directory_iterator("runs/imitation/data"), {}));
}

TEST_P(StoredFormat, PoliciesModelsAndLabelsGiveTheAnswersThatTheyGave) {
  const Json answers = read_json("answers.json");
  ASSERT_FALSE(answers.empty());
  for (const auto& [line, numbers] : answers.items()) {
    std::istringstream words(line);
    const Json printed = eyas_json({std::istream_iterator<std::string>(words), {}});
    for (const auto& [place, number] : numbers.items()) {
      const double expected = number;
      EXPECT_NEAR(printed.at(Json::json_pointer(place)), expected, 1e-3 + 1e-2 * std::abs(expected))
          << line << ' ' << place;
    }
  }
}

TEST_P(StoredFormat, OneOfALaterVersionIsRefused) {
  for (const fs::path file : {"runs/ppo/job.json", "runs/study/study.json"}) {
    Json record = read_json(file);
    record["format"] = 1000;
    write_file(file, format_json(record));
    EXPECT_THAT(eyas_refusal({"resume", file.parent_path()}), HasSubstr("needs a newer Eyas"));
  }
}

}  // namespace
}  // namespace eyas
