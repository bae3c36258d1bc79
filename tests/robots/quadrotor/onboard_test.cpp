#include <limits>

#include "eyas/robots/quadrotor/onboard/navigator.h"
#include "support/support.h"

namespace eyas::quadrotor {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
const Mission ahead{{20, 0, 0}, 3};

DepthFrame uniform_frame(float metres, int width = 64, double fov_deg = 90) {
  const Camera camera = Camera::with_field_of_view(width, width * 3 / 4, radians(fov_deg));
  return {0,
          {camera.width, camera.height, std::vector(camera.pixel_count(), metres)},
          camera,
          make_pose(body_from_forward_optical(), {0, 0, 0})};
}

std::vector<uint8_t> picture_of(const DepthFrame& frame) {
  View view(32, 24);
  view.update(frame, Isometry3d::Identity());
  return view.picture().to_vector<uint8_t>();
}

constexpr int cell(int column, int row = 12) { return row * 32 + column; }

TEST(View, ReadsSpecialValuesAsRep118DefinesThem) {
  EXPECT_THAT(picture_of(uniform_frame(0)), testing::Each(0));
  EXPECT_THAT(picture_of(uniform_frame(std::nanf(""))), testing::Each(0));
  EXPECT_EQ(picture_of(uniform_frame(infinity))[cell(16)], 1);
  EXPECT_LT(View::range_of(picture_of(uniform_frame(-infinity))[cell(16)]), 0.3);
}

TEST(View, MissingPixelsAreNoPhantomWall) {
  DepthFrame frame = uniform_frame(5);
  for (size_t i = 0; i < frame.image.metres.size(); i += 7) frame.image.metres[i] = 0;
  EXPECT_NEAR(View::range_of(picture_of(frame)[cell(16)]), 5, 0.05);
}

TEST(View, AnyCameraGivesTheSamePictureOfWhatItCanSee) {
  const auto usual = picture_of(uniform_frame(3));
  for (const int width : {16, 640}) {
    const auto narrow = picture_of(uniform_frame(3, width, 60));
    for (int column = 8; column < 24; ++column)
      EXPECT_NEAR(narrow[cell(column)], usual[cell(column)], 2);
    EXPECT_GT(usual[cell(6)], 1);
    EXPECT_EQ(narrow[cell(6)], 0);
  }
}

TEST(View, AWallGivenAsRangeIsStillFlat) {
  DepthFrame frame = uniform_frame(3);
  frame.along_ray = true;
  for (int i = 0; i < frame.camera.pixel_count(); ++i) {
    frame.image.metres[i] *= float(frame.camera.unproject({i % 64, i / 64}).homogeneous().norm());
  }
  EXPECT_EQ(picture_of(frame), picture_of(uniform_frame(3)));
}

TEST(View, RemembersWhatHasLeftTheCameraButNotWhatHasGone) {
  View view(32, 24);
  view.update(uniform_frame(3), Isometry3d::Identity());
  DepthFrame turned_left = uniform_frame(infinity);
  turned_left.world_from_optical.prerotate(rotation_from_rpy(0, 0, radians(50)));
  view.update(turned_left, Isometry3d::Identity());
  EXPECT_EQ(view.picture().data<uint8_t>()[cell(8)], 1);
  EXPECT_EQ(view.picture().data<uint8_t>()[cell(22)], picture_of(uniform_frame(3))[cell(22)]);
}

TEST(Navigator, JoinsANewPlanSmoothly) {
  Navigator navigator({}, {});
  ASSERT_TRUE(navigator.update(0, {}, nullptr, ahead));
  navigator.follow({0.8F, 0.3F, 1, 0, 0});
  const Nanoseconds later = to_nanoseconds(0.2);
  const Setpoint before = navigator.setpoint(later);
  ASSERT_TRUE(navigator.update(later, {later, {0.1, 0, 0}}, nullptr, ahead));
  navigator.follow({-0.8F, 0, 1, 0, 0});
  const Setpoint after = navigator.setpoint(later);
  EXPECT_TRUE(after.motion.position.isApprox(before.motion.position, 1e-9));
  EXPECT_TRUE(after.motion.velocity.isApprox(before.motion.velocity, 1e-9));
  EXPECT_TRUE(after.motion.acceleration.isApprox(before.motion.acceleration, 1e-9));
  EXPECT_GT(before.yaw_rate_radps, 0);
  EXPECT_NEAR(after.yaw_rate_radps, before.yaw_rate_radps, 1e-9);
}

TEST(Navigator, BrakesAndSaysWhy) {
  const auto fault_at = [](double time_s, const Odometry& odometry, const DepthFrame& frame) {
    Navigator navigator({}, {.velocity_world = {3, 0, 0}});
    EXPECT_FALSE(navigator.update(to_nanoseconds(time_s), odometry, &frame, ahead));
    EXPECT_LT(navigator.setpoint(to_nanoseconds(time_s + 1.2)).motion.velocity.norm(), 1e-6);
    return std::string(explain(navigator.fault()));
  };
  EXPECT_THAT(fault_at(0, {}, {}), HasSubstr("no valid pixel"));
  EXPECT_THAT(fault_at(0, {}, uniform_frame(0)), HasSubstr("no valid pixel"));
  EXPECT_THAT(fault_at(1, {to_nanoseconds(1)}, uniform_frame(5)),
              HasSubstr("depth image is stale"));
  EXPECT_THAT(fault_at(1, {}, uniform_frame(5)), HasSubstr("odometry is stale"));
  EXPECT_THAT(fault_at(0, {0, {std::nan(""), 0, 0}}, uniform_frame(5)), HasSubstr("not finite"));
}

TEST(Navigator, CatchesVelocityInTheBodyFrame) {
  const Quaterniond facing_y(rotation_from_rpy(0, 0, pi / 2));
  for (const bool in_body : {false, true}) {
    Navigator navigator({}, {});
    for (int step = 0; step < 15; ++step) {
      const double time_s = step / 15.0;
      const Odometry odometry{to_nanoseconds(time_s),
                              {0, time_s, 0},
                              in_body ? Vector3d::UnitX() : Vector3d::UnitY(),
                              facing_y};
      navigator.update(odometry.stamp, odometry, nullptr, ahead);
    }
    EXPECT_EQ(navigator.fault(), in_body ? Fault::velocity_disagrees : Fault::none);
  }
}

TEST(Detour, TriesEitherSideOfAStallThenGivesUp) {
  Detour detour;
  const View view(32, 24);
  std::vector<double> sides;
  for (int step = 0; step < 300; ++step) {
    const double side =
        detour.steer(to_nanoseconds(step / 15.0), {0, 0, 0}, ahead, view, 1).goal_world.y();
    if (sides.empty() || side != sides.back()) sides.push_back(side);
  }
  using testing::Gt;
  using testing::Lt;
  EXPECT_THAT(sides, ElementsAre(0, Gt(2), 0, Lt(-2), 0, Gt(2), 0, Lt(-2), 0));
}

TEST(Navigator, TurnsOnTheSpotToAGoalBehindIt) {
  Navigator navigator({}, {});
  EXPECT_FALSE(navigator.update(0, {}, nullptr, {{-10, 1, 0}, 3}));
  const Setpoint later = navigator.setpoint(to_nanoseconds(3));
  EXPECT_NEAR(later.yaw_rad, std::atan2(1, -10), 1e-9);
  EXPECT_LT(later.motion.position.norm(), 1e-9);
}

}  // namespace
}  // namespace eyas::quadrotor
