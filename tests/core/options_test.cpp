#include "eyas/core/options.h"

#include <array>

#include "eyas/io/yaml.h"
#include "support/support.h"

namespace eyas {
namespace {

struct Lens {
  int width = 64;
  std::array<double, 2> centre{0.1, 1e-9};

  void describe(Options& options) {
    options.add("width", width, "Pixels", {1, 4096});
    options.add_vector("centre", centre, "Principal point");
  }
};

struct Example {
  double speed_mps = 3;
  fs::path world = "forest";
  std::vector<std::string> notes{"a: b", "#c"};
  Lens lens;

  void describe(Options& options) {
    options.add("speed_mps", speed_mps, "Speed", {0.1, 20});
    options.add_choice("world", world, "World", {"forest"});
    options.add("notes", notes, "Notes");
    options.add_group("lens", lens);
  }
};

std::string refusal_of(const std::string& assignment) {
  Example example;
  return refusal([&] { Options::of(example).apply(parse_setting(assignment, "--set")); });
}

TEST(Options, NamesTheNearestOptionToAMisspeltOne) {
  EXPECT_THAT(refusal_of("lens.widht=3"), HasSubstr("did you mean 'lens.width'"));
  EXPECT_THAT(refusal_of("width=3"), HasSubstr("did you mean 'lens.width'"));
  EXPECT_THAT(refusal_of("speed=3"), HasSubstr("did you mean 'speed_mps'"));
}

TEST(Options, NamesTheFieldItsValueAndTheRule) {
  EXPECT_EQ(refusal_of("speed_mps=50"), "--set: speed_mps is '50', but must be from 0.1 to 20");
  EXPECT_THAT(refusal_of("speed_mps=1,5"), HasSubstr("must be a number"));
  EXPECT_THAT(refusal_of("speed_mps=nan"), HasSubstr("must be a number"));
  EXPECT_THAT(refusal_of("lens.width=1.5"), HasSubstr("whole number"));
  EXPECT_THAT(refusal_of("lens.centre=[1, 2, 3]"), HasSubstr("list of 2"));
  EXPECT_THAT(refusal_of("world=forrest"), HasSubstr("a file or one of forest"));
}

TEST(Options, PrintedYamlSetsTheSameValues) {
  Example original{.speed_mps = 1.0 / 3, .world = "/maps/my site #1.bt"};
  Example copy{.notes = {}, .lens = {.width = 1, .centre = {}}};
  const YamlFile file(format_yaml(Options::of(original)), "example.yaml");
  Options::of(copy).apply(file.settings(file.root()));
  EXPECT_EQ(copy.speed_mps, original.speed_mps);
  EXPECT_EQ(copy.world, original.world);
  EXPECT_EQ(copy.notes, original.notes);
  EXPECT_EQ(copy.lens.width, original.lens.width);
  EXPECT_EQ(copy.lens.centre, original.lens.centre);
}

TEST(Options, PathsAreRelativeToTheirFile) {
  Example example;
  const YamlFile file("world: maps/a.bt", "/site/recipe.yaml");
  Options::of(example).apply(file.settings(file.root()));
  EXPECT_EQ(example.world, "/site/maps/a.bt");
}

}  // namespace
}  // namespace eyas
