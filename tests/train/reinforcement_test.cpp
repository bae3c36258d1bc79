#include "eyas/learn/divergence.h"
#include "eyas/learn/evaluate.h"
#include "eyas/learn/export.h"
#include "eyas/sim/threads.h"
#include "eyas/train/reward_learners.h"
#include "support/pendulum.h"
#include "support/support.h"

namespace eyas {
namespace {

LearnerSetup small_setup(std::shared_ptr<const Task> task) {
  return {std::move(task),
          Pendulum::network(),
          {.steps = 40'000,
           .discount = 0.9,
           .spread = 0.5,
           .critic_layers = {32, 32},
           .ppo = {.environments = 16, .batch_size = 64, .epochs = 6, .learning_rate = 3e-3},
           .sac = {.environments = 2,
                   .batch_size = 64,
                   .warm_up_steps = 100,
                   .learning_rate = 3e-3,
                   .target_rate = 0.02},
           .search = {.scenarios = 2, .population = 8}}};
}

/// Fresh, or carrying on from the `state` of another.
std::unique_ptr<RewardLearner> make_learner(const std::string& method, const LearnerSetup& setup,
                                            const Arrays& state = {}) {
  const Arrays weights = setup.network.initial_weights({setup.seed, Purpose::weights});
  return make_reward_learner(method, setup, weights, state, parallel_for);
}

void play_until(RewardLearner& learner, int64_t steps) {
  while (learner.steps_played() < steps) learner.iterate();
}

double mean_return(const LearnerSetup& setup, const RewardLearner& learner) {
  const Policy policy =
      Policy::from_bytes(export_policy(setup.network, learner.policy_weights(), {}));
  double sum = 0;
  for (const Outcome& outcome : evaluate(*setup.task, policy_pilot(policy), {}, 20).outcomes) {
    sum += outcome.figures.at("return");
  }
  return sum / 20;
}

// Hanging limp earns about -1200, and the best policy about -150.
TEST(Ppo, SwingsThePendulumUp) {
  const LearnerSetup setup = small_setup(std::make_shared<Pendulum>());
  const auto learner = make_learner("ppo", setup);
  play_until(*learner, setup.options.steps);
  EXPECT_GT(mean_return(setup, *learner), -350);
}

TEST(Sac, SwingsThePendulumUp) {
  const LearnerSetup setup = small_setup(std::make_shared<Pendulum>());
  const auto learner = make_learner("sac", setup);
  play_until(*learner, 6000);
  EXPECT_GT(mean_return(setup, *learner), -350);
}

TEST(Sac, RefusesABufferPastTheLimit) {
  LearnerSetup setup = small_setup(std::make_shared<Pendulum>());
  setup.options.steps = setup.options.sac.capacity = 2'000'000'000;
  EXPECT_THAT(refusal([&] { make_learner("sac", setup); }), HasSubstr("past the limit"));
}

class EachMethod : public testing::TestWithParam<std::string> {
 protected:
  /// Past the warm-up, and part of the way through an episode.
  static int64_t some_steps() { return GetParam() == "sac" ? 300 : 2000; }
};
INSTANTIATE_TEST_SUITE_P(Reinforcement, EachMethod, testing::Values("ppo", "sac", "search"));

TEST_P(EachMethod, CarriesOnExactlyFromItsState) {
  LearnerSetup setup = small_setup(std::make_shared<Pendulum>());
  setup.options.sac.capacity = 250;  // So that the buffer has wrapped around.
  const auto unbroken = make_learner(GetParam(), setup);
  play_until(*unbroken, some_steps());
  const Arrays halfway = unbroken->policy_weights();
  const auto resumed = make_learner(GetParam(), setup, unbroken->state());
  const int64_t steps = 2 * unbroken->steps_played();
  play_until(*unbroken, steps);
  play_until(*resumed, steps);
  EXPECT_TRUE(resumed->policy_weights() == unbroken->policy_weights());
  EXPECT_FALSE(resumed->policy_weights() == halfway);
}

TEST_P(EachMethod, IsNotPoisonedByEpisodesThatDiverge) {
  const auto learner = make_learner(GetParam(), small_setup(std::make_shared<Pendulum>(1.5)));
  play_until(*learner, some_steps());
  EXPECT_TRUE(is_finite(learner->policy_weights()));
  EXPECT_GT(learner->take_returns().size(), 2);
}

TEST(Reinforcement, LeavesATrainedPolicyAloneWhileItsCriticLearns) {
  for (const std::string method : {"ppo", "sac"}) {
    LearnerSetup setup = small_setup(std::make_shared<Pendulum>());
    setup.pretrained = true;
    const auto learner = make_learner(method, setup);
    const Arrays before = learner->policy_weights();
    play_until(*learner, 200);
    EXPECT_TRUE(learner->policy_weights() == before) << method;
  }
}

}  // namespace
}  // namespace eyas
