#include "eyas/learn/collect.h"
#include "support/support.h"

namespace eyas {
namespace {

/// Twenty steps along a line, whose only observation is the step's number.
class Walk final : public Episode {
 public:
  const Arrays& observation() const override { return observation_; }
  void step(std::span<const float> /*action*/) override {
    if (++*observation_.at("step_number").data<float>() == 20) outcome_.status = Status::succeeded;
  }
  const Outcome& outcome() const override { return outcome_; }
  const Trace& trace() const override { return trace_; }

 private:
  Arrays observation_{{"step_number", Array::of<float>({0})}};
  Outcome outcome_;
  Trace trace_;
};

class Walking final : public Task {
 public:
  ArraySpecs observation_specs() const override { return {{"step_number", {Dtype::float32, {1}}}}; }
  int action_size() const override { return 1; }
  std::vector<std::string> outcome_names() const override { return {}; }
  std::vector<std::string> figure_names() const override { return {}; }
  std::unique_ptr<Episode> start(const EpisodeSetup& /*setup*/) const override {
    return std::make_unique<Walk>();
  }
};

/// Acts with a hundredth of the step's number, plus `error` at step 10.
Pilot walker(float error) {
  return {[error](const Episode& episode) -> Decide {
    return [error, &episode] {
      const float number = *episode.observation().at("step_number").data<float>();
      return Label{{number / 100 + (number == 10 ? error : 0)}};
    };
  }};
}

Arrays collect(const std::string& method, int64_t labels, int delay = 0) {
  const ImitationOptions options{.method = method, .gate = {.hold_steps = 2}, .blamed_steps = 3};
  return collect_shard(Walking(),
                       {walker(0), {walker(0.8F), walker(0.4F)}, make_strategy(options, 1), delay},
                       {.labels = labels});
}

TEST(Dagger, LabelsEveryStepWhoeverFlies) {
  const Arrays shard = collect("dagger", 1000);
  EXPECT_FLOAT_EQ(shard.at("action").data<float>()[10], 0.1F);
  EXPECT_NEAR(double(std::ranges::count(shard.at("expert_flew").to_vector<uint8_t>(), 1)), 300, 50);
}

TEST(Cloning, CanMakeLabelsStale) {
  EXPECT_THAT(collect("cloning", 5, 2).at("action").to_vector<float>(),
              ElementsAre(0, 0, 0, 0.01F, 0.02F));
}

TEST(HgDagger, KeepsOnlyInterventionsAndNotesTheDoubtAtEachTakeover) {
  const Arrays shard = collect("hg-dagger", 4);
  EXPECT_THAT(shard.at("step").to_vector<int32_t>(), ElementsAre(10, 11, 10, 11));
  EXPECT_THAT(shard.at("doubt").to_vector<float>(),
              testing::Pointwise(testing::FloatNear(1e-6F), {0.04F, 0.F, 0.04F, 0.F}));
  EXPECT_EQ(doubt_threshold({9, 9, 9, 9, 9, 9, 1, 2}), 1.5);
}

TEST(HgDagger, EndsWhenThereIsNothingToCorrect) {
  const Crew crew{walker(0), {walker(0)}, make_strategy({.method = "hg-dagger"}, 1)};
  EXPECT_EQ(collect_shard(Walking(), crew, {.labels = 10}).at("action").shape(), (Shape{0, 1}));
}

TEST(Eil, BlamesTheStepsBeforeATakeover) {
  EXPECT_THAT(collect("eil", 2).at("verdict").to_vector<uint8_t>(),
              ElementsAre(1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 0, 0));
}

TEST(MegaDagger, DropsWhatLedToAnUnsafeStep) {
  Steps episode(6);
  for (int i = 0; i < 6; ++i) episode[i].index = i;
  episode[4].after.margin = 0.3;
  make_strategy({.method = "mega-dagger", .blamed_steps = 2}, 1)->select(episode);
  EXPECT_THAT(episode, ElementsAre(testing::Field(&Step::index, 0), testing::Field(&Step::index, 1),
                                   testing::Field(&Step::index, 5)));
}

TEST(MegaDagger, TheBetterOfTwoExpertsWinsWhereObservationsCoincide) {
  const auto step = [](int64_t episode, const std::vector<float>& seen, float action,
                       double progress) {
    return Step{.observation = {{"seen", Array::of(seen)}},
                .label = {{action}},
                .after = {1, progress},
                .episode = episode};
  };
  Steps shard{step(0, {1, 0}, -1, 0.2), step(1, {1, 0.01F}, 1, 0.9), step(2, {-1, 3}, 0, 0)};
  make_strategy({.method = "mega-dagger"}, 1)->reconcile(shard);
  EXPECT_THAT(shard[0].label.action, ElementsAre(1));
  EXPECT_THAT(shard[1].label.action, ElementsAre(1));
  EXPECT_THAT(shard[2].label.action, ElementsAre(0));
}

}  // namespace
}  // namespace eyas
