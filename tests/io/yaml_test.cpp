#include "eyas/io/yaml.h"

#include "eyas/core/text.h"
#include "support/support.h"

namespace eyas {
namespace {

Settings flatten(std::string_view text) {
  const YamlFile file(text, "a.yaml");
  return file.settings(file.root());
}

TEST(Yaml, ReadsAFileSavedOnWindows) {
  const Settings settings = flatten("\xEF\xBB\xBFlens:\r\n  size: [1, 2]\r\n");
  ASSERT_EQ(settings.size(), 1);
  EXPECT_EQ(settings[0].key, "lens.size");
  EXPECT_EQ(settings[0].origin, "a.yaml:2");
  EXPECT_THAT(settings[0].values, ElementsAre("1", "2"));
}

TEST(Yaml, TakesACarriageReturnAloneForALinesEnd) {
  EXPECT_THAT(flatten("a:\r- 1\r- 2\r").at(0).values, ElementsAre("1", "2"));
}

TEST(Yaml, SuggestsTheNameThatWasMeant) {
  EXPECT_EQ(nearest_name("QUADROTOR", {"blimp", "quadrotor"}), "quadrotor");
  EXPECT_EQ(nearest_name("valve.", {"t", "valve"}), "valve");
}

TEST(Yaml, RefusesWhatIsAmbiguousOrEndless) {
  EXPECT_EQ(refusal([] { flatten("a: 1\na: 2"); }), "a.yaml:2: 'a' is given twice");
  EXPECT_THAT(refusal([] { flatten("a: 1\n---\nb: 2"); }), HasSubstr("second YAML document"));
  EXPECT_THAT(refusal([] { flatten("a: &x {b: *x}"); }), HasSubstr("or endless"));
  EXPECT_THAT(refusal([] { flatten("a: [1"); }), HasSubstr("not valid YAML"));
  EXPECT_THAT(refusal([] { flatten("a:\n\tb: 1\n\tc: 2"); }), HasSubstr("not tabs"));
}

}  // namespace
}  // namespace eyas
