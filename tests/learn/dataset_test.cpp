#include "eyas/learn/dataset.h"

#include <set>

#include "eyas/io/npz.h"
#include "eyas/learn/evaluate.h"
#include "eyas/learn/training.h"
#include "support/support.h"

namespace eyas {
namespace {

TEST(Dataset, GathersAcrossShards) {
  const Scratch scratch;
  write_npz(scratch / "a.npz", {{"x", Array::of<float>({0, 1})}});
  write_npz(scratch / "b.npz", {{"x", Array::of<float>({})}});
  write_npz(scratch / "c.npz", {{"x", Array::of<float>({2, 3, 4})}});
  Dataset dataset({{"x", {Dtype::float32, {}}}});
  dataset.add(scratch.path());
  ASSERT_EQ(dataset.size(), 5);
  EXPECT_THAT(dataset.gather(std::vector<int64_t>{4, 0, 2, 1}).at("x").to_vector<float>(),
              ElementsAre(4, 0, 2, 1));
}

TEST(Dataset, NamesTheArrayThatDoesNotFit) {
  const Scratch scratch;
  write_npz(scratch / "a.npz", {{"x", Array::of<int32_t>({0, 1})}});
  const auto refusal_for = [&](const std::string& name) {
    return refusal([&] { Dataset({{name, {Dtype::float32, {3}}}}).add(scratch / "a.npz"); });
  };
  EXPECT_THAT(refusal_for("x"),
              HasSubstr("'x' is int32[2], but each of its rows must be float32[3]"));
  EXPECT_THAT(refusal_for("y"), HasSubstr("has no array 'y'"));
}

TEST(Shuffle, DealsEveryIndexOnceAPassFromAnyPosition) {
  const Random random(1, Purpose::batches);
  const auto all = Shuffle(5, 9, random).deal(0, 10);
  EXPECT_THAT(std::span(all).first(5), testing::UnorderedElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(std::span(all).last(5), testing::UnorderedElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(Shuffle(5, 9, random).deal(7, 3), testing::ElementsAreArray(std::span(all).last(3)));
}

TEST(Shuffle, KeepsAWindowToAFewRunsOfNeighbours) {
  auto all = Shuffle(100'003, 2560, {1, Purpose::batches}).deal(0, 100'003);
  std::set<int64_t> runs;
  for (const int64_t index : std::span(all).first(2560)) runs.insert(index / 10);
  EXPECT_LE(runs.size(), 257);
  EXPECT_GT(*runs.rbegin() - *runs.begin(), 9000);
  std::ranges::sort(all);
  EXPECT_EQ(std::ranges::adjacent_find(all), all.end());
  EXPECT_EQ(all.back(), 100'002);
}

TEST(Score, HasWilsonsInterval) {
  Score score{std::vector<Outcome>(100, {Status::succeeded})};
  std::fill_n(score.outcomes.begin(), 5, Outcome{Status::failed});
  EXPECT_NEAR(score.interval95().low, 0.8882, 1e-4);
  EXPECT_NEAR(score.interval95().high, 0.9785, 1e-4);
}

TEST(Schedule, RestartsWithEachRoundOnlyIfAsked) {
  const auto rate = [](const char* schedule) {
    return TrainingOptions{.schedule = schedule, .learning_rate = 1}.rate_at(1.0 / 3, 0.5);
  };
  EXPECT_NEAR(rate("restarts"), 0.75, 1e-12);
  EXPECT_NEAR(rate("cosine"), 0.5, 1e-12);
  EXPECT_EQ(rate("constant"), 1);
}

}  // namespace
}  // namespace eyas
