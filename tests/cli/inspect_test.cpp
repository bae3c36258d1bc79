#include "io/log_samples.h"
#include "support/program.h"

namespace eyas {
namespace {

TEST(Inspect, ListsTheTopicsOfALogAndSaysThatItIsCutOff) {
  const Scratch scratch;
  const Json log = eyas_json({"inspect", scratch.write("flight.bag", samples::ros1_bag(3))});
  EXPECT_EQ(log["topics"][0]["name"], "/odom");
  EXPECT_EQ(log["topics"][0]["type"], "demo/msg/Odom");
  EXPECT_EQ(log["topics"][0]["count"], 3);
  EXPECT_THAT(log["warnings"][0].get<std::string>(), HasSubstr("cut off"));
}

TEST(Inspect, CountsWhatAMapHoldsUnderItsOptions) {
  const Scratch scratch;
  const std::string header = "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nPOINTS 3\nDATA ascii\n";
  const fs::path path = scratch.write("site.pcd", header + "0 0 0\nnan 0 0\n0.5 0.5 0.5\n");
  const Json map = eyas_json({"inspect", path, "--set", "map.voxel_m=1"});
  EXPECT_EQ(map["points"], 2);
  EXPECT_EQ(map["occupied_voxels"], 1);
  EXPECT_THAT(eyas_refusal({"inspect", scratch.write("cut.pcd", header)}), HasSubstr("cut short"));
}

}  // namespace
}  // namespace eyas
