#include "eyas/learn/environments.h"

#include "eyas/learn/batches.h"
#include "eyas/learn/divergence.h"
#include "eyas/learn/evolution.h"
#include "eyas/learn/export.h"
#include "eyas/learn/normaliser.h"
#include "eyas/learn/ppo.h"
#include "eyas/runtime/policy.h"
#include "support/pendulum.h"
#include "support/support.h"

namespace eyas {
namespace {

using testing::Each;
using testing::FloatNear;
using testing::Pointwise;

TEST(Environments, TimeOutGivesTheLastObservationAndThenANewEpisode) {
  const auto task = std::make_shared<Pendulum>();
  Environments environments(task, {.seed = 1}, 2);
  const auto alone = task->start({.seed = 1, .index = 1});
  const std::vector<float> actions{0.F, 0.5F};
  const Consequences* after = nullptr;
  while (alone->running()) {
    alone->step(std::span(actions).last(1));
    after = &environments.step(actions);
  }
  const auto second_row = [](const Arrays& batch) {
    return gather_rows(batch, std::vector<int64_t>{1}).at("state").to_vector<float>();
  };
  ASSERT_NE(after, nullptr);
  EXPECT_THAT(after->statuses, Each(Status::timed_out));
  EXPECT_EQ(second_row(after->observations), alone->observation().at("state").to_vector<float>());
  EXPECT_EQ(second_row(environments.observations()),
            task->start({.seed = 1, .index = 3})->observation().at("state").to_vector<float>());
  EXPECT_NEAR(environments.take_returns().at(1), alone->outcome().figures.at("return"), 1e-3);
}

TEST(Environments, DivergenceIsAFailureAndNothingThatIsNotFiniteComesOut) {
  Environments environments(std::make_shared<Pendulum>(/*diverges_above_radps=*/0), {}, 3);
  const Consequences& after = environments.step(std::vector<float>(3, 1));
  EXPECT_THAT(after.statuses, Each(Status::failed));
  EXPECT_THAT(after.rewards, Each(-divergence_penalty));
  EXPECT_TRUE(is_finite(after.observations));
  EXPECT_TRUE(is_finite(environments.observations()));
}

TEST(Advantages, ATimeOutCountsWhatWouldFollowAndAFailureDoesNot) {
  // Two environments, whose first steps end in a time-out and in a failure.
  const Experience rollout{{"reward", Array::of<float>({1, 1, 0, 0, 2, 2})},
                           {"value", Array::of<float>({0, 0, 0, 0, 1, 1})},
                           {"next.value", Array::of<float>({10, 10, 1, 1, 4, 4})},
                           {"alive", Array::of<float>({1, 0, 1, 1, 1, 1})},
                           {"ended", Array::of<float>({1, 1, 0, 0, 0, 0})}};
  EXPECT_THAT(estimate_advantages(rollout, 2, 0.5, 0.5), ElementsAre(6, 1, 1.25, 1.25, 3, 3));
}

TEST(Normaliser, FoldedWeightsDoOnRawObservationsWhatTheOthersDoOnScaledOnes) {
  const Network network = Pendulum::network();
  const Arrays weights = network.initial_weights({0, Purpose::weights});
  const Arrays raw{{"state", Array::copy_of({Dtype::float32, {2, 3}},
                                            std::vector<float>{1, 20, -3, 3, 40, -3}.data())}};
  Normaliser normaliser(network, 0.9, 2);
  normaliser.watch_observations(raw);
  const Arrays scaled = normaliser.apply(raw);
  EXPECT_THAT(scaled.at("state").to_vector<float>(), ElementsAre(-1, -1, 0, 1, 1, 0));

  const auto act = [&](const Arrays& values, const Arrays& batch) {
    return Policy::from_bytes(export_policy(network, values, {}))
        .run(batch, "action")
        .to_vector<float>();
  };
  EXPECT_THAT(act(normaliser.fold(weights), raw), Pointwise(FloatNear(1e-4), act(weights, scaled)));
}

TEST(Export, ClipsTheActionOfWeightsThatWereLearnedThroughClipping) {
  const Network network = Pendulum::network();
  Arrays weights = network.initial_weights({0, Purpose::weights});
  weights["head.candidates.bias"] = Array::of<float>({5});
  const Policy policy = Policy::from_bytes(export_policy(network, weights, {}, /*clipped=*/true));
  EXPECT_THAT(policy.act({{"state", Array::of<float>({1, 0, 0})}}), ElementsAre(1));
}

TEST(Evolution, FollowsRosenbrocksValleyPastPointsThatAreNotFinite) {
  Evolution evolution(4, 16);
  for (uint64_t generation = 0; generation < 400; ++generation) {
    const Eigen::MatrixXd points = evolution.propose({0, Purpose::batches, generation});
    const auto x = points.topRows(3).array();
    Eigen::VectorXd values =
        -(100 * (points.bottomRows(3).array() - x.square()).square() + (1 - x).square())
             .colwise()
             .sum();
    values[0] = std::nan("");
    evolution.adapt(values);
  }
  EXPECT_LT((evolution.mean().array() - 1).abs().maxCoeff(), 1e-4);
}

}  // namespace
}  // namespace eyas
