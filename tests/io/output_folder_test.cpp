#include "eyas/io/output_folder.h"

#include "support/support.h"

namespace eyas {
namespace {

class Output : public testing::Test {
 protected:
  OutputFolder take() const { return {out, "", {"episodes", "metrics.json"}}; }

  /// As a command that fails on its way does.
  void abandon() const {
    const OutputFolder folder = take();
    write_file(out / "episodes/0.csv", "t");
    write_file(out / "metrics.json.part", "{");
  }

  Scratch scratch;
  fs::path out = scratch / "out";
};

TEST_F(Output, IsTakenAgainEmptyOnceItIsAbandoned) {
  abandon();
  EXPECT_TRUE(OutputFolder::is_unfinished(out));
  take();
  EXPECT_TRUE(fs::is_empty(out));
}

TEST_F(Output, IsLeftAloneIfAnythingElseWasPutThere) {
  abandon();
  write_file(out / "notes.txt", "mine");
  EXPECT_THAT(refusal([&] { take(); }), HasSubstr("never overwritten"));
  EXPECT_TRUE(fs::exists(out / "episodes/0.csv"));
}

TEST_F(Output, IsRefusedWhileHeldAndWhenWhole) {
  {
    const OutputFolder folder = take();
    EXPECT_THAT(refusal([&] { take(); }), HasSubstr("another command"));
    write_file(out / "metrics.json", "{}");
  }
  EXPECT_FALSE(OutputFolder::is_unfinished(out));
  write_file(out / "unfinished", "");  // As if it had been killed at the last instant.
  EXPECT_THAT(refusal([&] { take(); }), HasSubstr("never overwritten"));
}

TEST_F(Output, WritingAFileAgainClearsWhatAKilledWriterLeft) {
  for (const char* name : {"a.npz.part", "a.npz.part.x7Kq2b", "b.npz"}) write_file(out / name, "");
  write_file(out / "a.npz", "");
  EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator(out), {}),
              testing::UnorderedElementsAre(out / "a.npz", out / "b.npz"));
}

}  // namespace
}  // namespace eyas
