#include "eyas/robots/blimp/onboard/helm.h"

#include "eyas/robots/blimp/equations.h"
#include "eyas/robots/blimp/logbook.h"
#include "eyas/robots/blimp/stand_in.h"
#include "eyas/robots/blimp/wiring.h"
#include "support/support.h"

namespace eyas::blimp {
namespace {

using testing::DoubleNear;

OnboardOptions vectored(const std::string& steers) {
  return {.steers = steers, .wiring = wiring_of(stand_in_spec(), VectorXd::Zero(3))};
}

Wiring wiring_with(const std::vector<std::string>& changes) {
  Settings settings = stand_in_spec().settings;
  std::erase_if(settings,
                [](const Setting& setting) { return setting.key.starts_with("columns.inputs"); });
  for (const std::string& change : changes) settings.push_back(parse_setting(change, "test"));
  const Spec spec = make_spec("test", settings, [](const Setting&) { return make_equations(); });
  return wiring_of(spec, VectorXd::Constant(3, 0.01));
}

float state_of(const Helm& helm, Term term, Axis axis) {
  return helm.observation().at("state").data<float>()[state_index(term, axis)];
}

TEST(Mixer, EachAxisMovesTheStandInAlongThatAxis) {
  for (const Axis axis : {forward_axis, up_axis, yaw_axis}) {
    for (const double sign : {1, -1}) {
      Mixer mixer(vectored("position").wiring, stand_in_step_s);
      const auto plant = make_stand_in({}, {0, Purpose::evaluation});
      std::vector<Pose> path(15);
      for (int step = 0; step < 12; ++step)
        plant->fly(mixer.mix(sign * Vector3d::Unit(axis)), path);
      const Pose& end = path.back();
      const Vector3d moved =
          sign * Vector3d(end.position_world.x(), end.position_world.z(), end.yaw_rad());
      EXPECT_GT(moved[axis], 0.15) << axis << " by " << sign;
      EXPECT_EQ(moved.cwiseAbs().maxCoeff(), moved[axis]) << axis << " by " << sign;
    }
  }
}

TEST(Mixer, CommandsAreInTheUnitsOfTheLogAndStayInRange) {
  Mixer mixer(wiring_with({"thrusters.3.command=[1500, 2000]", "columns.inputs.fans=a",
                           "columns.inputs.tilt=b", "columns.inputs.tail=c"}),
              0.25);
  EXPECT_THAT(mixer.idle(), ElementsAre(0, 0, 1500));
  EXPECT_THAT(mixer.mix({0, 0, -0.5}), ElementsAre(0, 0, DoubleNear(1250, 1e-6)));
  EXPECT_EQ(mixer.mix({0, 0, 5}).at(2), 2000);
}

TEST(Mixer, TwinPropellersTurnByTheirDifferenceAndNeverReverse) {
  Mixer mixer(wiring_with({"airframe=twin-propeller", "columns.inputs.left_thrust=a",
                           "columns.inputs.right_thrust=b", "columns.inputs.mass_offset=c"}),
              0.25);
  EXPECT_THAT(mixer.mix({0, 0, 1}), ElementsAre(0, DoubleNear(0.06, 1e-6), 0.01));
  EXPECT_THAT(mixer.mix({-1, 1, 0}), ElementsAre(0, 0, 0.01));
}

TEST(Helm, FindsTheRateOfATurnThroughTheWrapAtUnixTimes) {
  Helm helm(vectored("heading"));
  const Nanoseconds start = 1'800'000'000'000'000'000;
  for (int i = 0; i <= 60; ++i) {
    const Quaterniond turned(Eigen::AngleAxisd(2.8 + 0.5 * i / 60, Vector3d::UnitZ()));
    helm.sense(start + to_nanoseconds(i / 60.0), {Vector3d::Zero(), turned});
  }
  ASSERT_TRUE(helm.update(start + to_nanoseconds(1), {.yaw_rad = -3}));
  EXPECT_NEAR(state_of(helm, rate_term, yaw_axis), 0.5, 1e-3);
  EXPECT_NEAR(state_of(helm, error_term, yaw_axis), 2 * pi - 3 - 3.3, 1e-3);
}

TEST(Helm, WantsNoActionWithoutAFreshPoseAndAFiniteGoal) {
  Helm helm(vectored("position"));
  EXPECT_FALSE(helm.update(0, {}));
  helm.sense(0, {});
  EXPECT_TRUE(helm.update(0, {}));
  EXPECT_FALSE(helm.update(0, {{std::nan(""), 0, 0}}));
  helm.follow({1, 1, 1});
  helm.sense(to_nanoseconds(0.9), {{std::nan(""), 0, 0}});
  EXPECT_FALSE(helm.update(to_nanoseconds(1), {}));
  EXPECT_THAT(helm.idle(), ElementsAre(0, testing::_, 0));
}

}  // namespace
}  // namespace eyas::blimp
