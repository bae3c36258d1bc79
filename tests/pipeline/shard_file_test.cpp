#include "eyas/pipeline/shard_file.h"

#include <set>

#include "eyas/io/npz.h"
#include "support/pendulum.h"
#include "support/support.h"

namespace eyas {
namespace {

/// Always gives `torque`, until it has given `count` labels.
Crew failing_after(int count, float torque) {
  const auto left = std::make_shared<int>(count);
  return {{[=](const Episode& /*episode*/) -> Decide {
    return [=] {
      if ((*left)-- == 0) throw InputError("died");
      return Label{{torque}};
    };
  }}};
}

TEST(ShardFile, KeepsTheLabelsOfAnExpertThatFailedAndCollectsOnlyTheRest) {
  const Scratch scratch;
  const fs::path path = scratch / "shard.npz";
  const auto attempt = [&](int count, float torque) {
    return refusal([&] {
      complete_shard(Pendulum(), failing_after(count, torque), {.index = 3, .labels = 500}, path);
    });
  };
  EXPECT_EQ(attempt(250, 0.25F), "died");
  EXPECT_EQ(attempt(0, 0), "died");
  EXPECT_EQ(attempt(100, 0.5F), "died");
  EXPECT_FALSE(fs::exists(path));
  EXPECT_EQ(attempt(1000, 1), "accepted");
  EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator(scratch.path()), {}), ElementsAre(path));

  const Arrays shard = read_npz(path);
  std::vector<float> expected(250, 0.25F);
  expected.resize(350, 0.5F);
  expected.resize(500, 1);
  EXPECT_EQ(shard.at("action").to_vector<float>(), expected);
  std::set<std::pair<int64_t, int32_t>> moments;
  for (int i = 0; i < 500; ++i)
    moments.emplace(shard.at("episode").data<int64_t>()[i], shard.at("step").data<int32_t>()[i]);
  EXPECT_EQ(moments.size(), 500);
}

}  // namespace
}  // namespace eyas
