#include <set>

#include "eyas/bus/cameras.h"
#include "eyas/bus/tape.h"
#include "eyas/learn/export.h"
#include "eyas/robots/quadrotor/network.h"
#include "eyas/robots/quadrotor/onboard/node/depth_messages.h"
#include "eyas/robots/quadrotor/onboard/node/policy_node.h"
#include "eyas/robots/quadrotor/ros/planned_spline.h"
#include "eyas/robots/quadrotor/ros/sensor_topics.h"
#include "eyas/sim/depth_camera.h"
#include "eyas/sim/solid_scene.h"
#include "support/support.h"

namespace eyas::quadrotor {
namespace {

/// With all its weights 0 it flies straight at the goal, so only the node can save it.
Policy blind_policy() {
  OnboardOptions onboard{.action = "spline"};
  Options options;
  options.add_group("onboard", onboard);
  const Network network = make_network({.scored = false}, onboard);
  Arrays weights = network.initial_weights({0, Purpose::weights});
  for (auto& [name, array] : weights) array = Array(array.dtype(), array.shape());
  return Policy::from_bytes(export_policy(network, weights, options));
}

/// A robot that is always at its set-point, with the node on a tape.
class NodeFlight : public testing::Test {
 protected:
  NodeFlight() {
    tape.now = to_nanoseconds(1000);
    subscribe_to_setpoints(tape, "position_cmd", "kr", [this](const StampedSetpoint& stamped) {
      setpoint = stamped.setpoint;
      ++setpoints;
    });
  }

  void start(const NodeOptions& options = {}) {
    node = std::make_unique<PolicyNode>(blind_policy(), options, tape, [this] { return tape.now; });
    fly(0.2);
  }

  void fly(double duration_s) {
    for (int tick = 0; tick < duration_s * 100; ++tick) {
      tape.now += to_nanoseconds(0.01);
      Odometry odometry{tape.now, position(), setpoint.motion.velocity,
                        Quaterniond(rotation_from_rpy(0, 0, setpoint.yaw_rad))};
      DepthFrame frame{tape.now, {}, camera.intrinsics()};
      camera.capture(scene, odometry.pose(), random, frame.image);
      spoil(odometry, frame);
      if (sends_odometry) sensors.publish(odometry);
      if (sends_depth && tick % 6 == 0) sensors.publish(frame);
      tape.poll(0);
      node->tick();
      tape.poll(0);
    }
  }

  void send_goal(const Vector3d& goal, const std::string& frame = "world") {
    tape.deliver("goal", encode(tape.wire(), msg::PoseStamped{{0, frame}, {goal}}));
  }

  void set_off() {
    start();
    send_goal({9, 0, 1.5});
    fly(2);
    ASSERT_NEAR(speed_mps(), 1, 0.15);
  }

  void expect_hover(const std::string& cause) {
    fly(3);
    EXPECT_LT(speed_mps(), 0.02);
    EXPECT_THAT(node->status(), HasSubstr(cause));
  }

  Vector3d position() const { return setpoint.motion.position; }
  double speed_mps() const { return setpoint.motion.velocity.norm(); }

  Tape tape{Wire::ros1};
  SensorTopics sensors{tape, {}, /*millimetres=*/true};
  SolidScene scene{{}, 0};
  DepthCamera camera;
  Random random{0, Purpose::evaluation};
  std::unique_ptr<PolicyNode> node;
  Setpoint setpoint{{{0, 0, 1.5}}};
  int setpoints = 0;
  bool sends_odometry = true;
  bool sends_depth = true;
  std::function<void(Odometry&, DepthFrame&)> spoil = [](Odometry&, DepthFrame&) {};
};

TEST_F(NodeFlight, HoldsUntilItHasAGoalThenFliesThereAtOneMetreASecond) {
  start();
  fly(1);
  EXPECT_EQ(setpoints, 120);
  EXPECT_LT((position() - Vector3d(0, 0, 1.5)).norm(), 1e-9);
  EXPECT_EQ(node->status(), "holding: waiting for a goal");
  send_goal({4, 0, 0});  // As RViz sends it.
  fly(2.5);
  EXPECT_NEAR(speed_mps(), 1, 0.15);
  fly(6);
  EXPECT_LT((position() - Vector3d(4, 0, 1.5)).norm(), 0.05);
}

TEST_F(NodeFlight, HoldsWhereAPilotHasTakenIt) {
  start();
  double height_m = 1.5;
  spoil = [&](Odometry& odometry, DepthFrame&) { odometry.position_world.z() = height_m += 0.001; };
  fly(12);
  EXPECT_NEAR(position().z(), height_m, 0.52);
}

TEST_F(NodeFlight, RefusesAGoalBeyondTheFenceOrInAnotherFrame) {
  set_off();
  send_goal({11, 0, 1.5});
  expect_hover("outside the fence");
  send_goal({5, 0, std::nan("")});
  expect_hover("outside the fence");
  send_goal({5, 0, 1.5}, "base_link");
  expect_hover("in the frame 'base_link'");
}

TEST_F(NodeFlight, BrakesForAWallThatThePolicyWouldHit) {
  scene = {{Solid::box({5.5, 0, 2}, {1, 60, 10})}, 0};
  start({.speed_mps = 2});
  send_goal({9, 0, 1.5});
  std::set<std::string> statuses;
  for (int i = 0; i < 60; ++i) {
    fly(0.06);
    statuses.insert(node->status());
    ASSERT_LT(position().x(), 5 - 0.22);
  }
  EXPECT_THAT(statuses, testing::Contains("braking: the trajectory hits something"));
}

TEST_F(NodeFlight, BrakesWhileDepthIsStaleAndThenGoesOn) {
  set_off();
  sends_depth = false;
  expect_hover("the depth image is stale");
  sends_depth = true;
  fly(2);
  EXPECT_GT(speed_mps(), 0.9);
}

TEST_F(NodeFlight, BrakesForStaleOrInvalidOdometry) {
  set_off();
  sends_odometry = false;
  expect_hover("odometry is stale");
  sends_odometry = true;
  spoil = [](Odometry& odometry, DepthFrame&) { odometry.position_world.x() = std::nan(""); };
  expect_hover("odometry is not finite");
}

TEST_F(NodeFlight, BrakesForImagesThatAreBlankEmptyOrOfTheWrongSize) {
  set_off();
  spoil = [](Odometry&, DepthFrame& frame) { std::ranges::fill(frame.image.metres, 0); };
  expect_hover("no valid pixel");
  spoil = [](Odometry&, DepthFrame& frame) { frame.image = {}; };
  expect_hover("no valid pixel");
  spoil = [](Odometry&, DepthFrame& frame) { frame.camera.width = 640; };
  expect_hover("is 64 x 48, but its calibration is for 640 x 48");
}

TEST_F(NodeFlight, CatchesVelocityInTheOtherFrame) {
  setpoint.yaw_rad = radians(90);
  NodeOptions options;
  options.link.twist_frame = "world";
  start(options);
  send_goal({0, 9, 1.5});
  fly(2);
  expect_hover("is it in the other frame?");
}

TEST_F(NodeFlight, ForgetsItsGoalWhenTheClockOrOdometryJumps) {
  set_off();
  tape.now -= to_nanoseconds(500);
  expect_hover("the clock went back");
  send_goal({9, 0, 1.5});
  fly(2);
  EXPECT_GT(speed_mps(), 0.9);
  setpoint.motion.position.y() += 3;
  expect_hover("odometry jumped");
  EXPECT_NEAR(position().y(), 3, 0.05);
}

TEST_F(NodeFlight, SeesThroughTheCamerasMountingAtAnySize) {
  scene = {{Solid::cylinder({3.3, 0, 0}, 0.3, 20)}, -50};
  camera = {.width = 640,
            .height = 480,
            .fov_deg = 70,
            .position_m = {0.2, 0, 0},
            .rpy_deg = {0, 15, 20},
            .noise_per_m = 0};
  start({.camera_position_m = camera.position_m, .camera_rpy_deg = camera.rpy_deg});
  send_goal({9, 0, 1.5});
  fly(0.01);
  EXPECT_LT(node->navigator()->view().clearance({3, 0, 1.5}), 0.12);
  EXPECT_NEAR(node->navigator()->view().clearance({0, 0, 1.5}), 3, 0.02);
}

TEST_F(NodeFlight, RefusesASpeedThatThePolicyHasNotLearnt) {
  EXPECT_THAT(refusal([&] { start({.speed_mps = 12}); }), HasSubstr("0.5 to 10 m/s"));
}

template <class Pixel>
std::vector<float> merged(const std::vector<Pixel>& pixels, const char* encoding, uint8_t big = 0) {
  DepthFrame frame;
  const auto width = uint32_t(pixels.size() / 2);
  read_depth({{}, 2, width, encoding, big, uint32_t(width * sizeof(Pixel)), Bytes::of(pixels)},
             {int(width), 2, 160, 160}, frame);
  return frame.image.metres;
}

TEST(DepthMessages, MergeBlocksIntoTheirNearestReadingAsRep118RanksThem) {
  constexpr float inf = std::numeric_limits<float>::infinity();
  const float nan = std::nanf("");
  EXPECT_THAT(
      merged<float>({2, nan, inf, 0, 5, -inf, 0, -1, 0, 1.234F, nan, -3, 1, inf, nan, 0}, "32FC1"),
      ElementsAre(1.234F, inf, -inf, testing::Not(testing::Gt(0))));
  EXPECT_THAT(merged<uint16_t>({2000, 0, 0, 0, 0, 1234, 0, 0}, "16UC1"), ElementsAre(1.234F, 0));
  EXPECT_THAT(merged<uint16_t>({0x0001, 0x0100, 0, 0}, "16UC1", 1), ElementsAre(0.001F));
  EXPECT_THAT(refusal([] { merged<uint8_t>({1, 2, 3, 4}, "16UC1"); }), HasSubstr("fewer bytes"));
  EXPECT_THAT(refusal([] { merged<uint8_t>({1, 2, 3, 4}, "mono8"); }), HasSubstr("'mono8'"));
}

TEST(Setpoints, SurviveEachFormat) {
  const Setpoint sent{{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, -2.5, 0.5};
  for (const std::string& format : setpoint_formats()) {
    Tape tape(Wire::cdr);
    Setpoint got;
    subscribe_to_setpoints(tape, "to", format,
                           [&](const auto& stamped) { got = stamped.setpoint; });
    advertise_setpoints(tape, "to", format)({0, "world", sent});
    tape.poll(0);
    EXPECT_EQ(got.motion.position + got.motion.velocity + got.motion.acceleration,
              Vector3d(12, 15, 18));
    EXPECT_NEAR(got.yaw_rad, -2.5, 1e-6) << format;
    EXPECT_EQ(got.yaw_rate_radps, 0.5);
  }
}

/// Marsden's identity gives the control points with which any knots reproduce (t, t^2, t^3).
TEST(PlannedSpline, FollowsUnevenKnotsFromItsStartTime) {
  BsplineMessage message{.start_time = to_nanoseconds(50),
                         .knots = {-1, -0.6, -0.1, 0, 0.3, 1, 1.2, 2, 2.1, 3}};
  for (size_t i = 1; i + 3 < message.knots.size(); ++i) {
    const auto [a, b, c] = std::tie(message.knots[i], message.knots[i + 1], message.knots[i + 2]);
    message.pos_pts.emplace_back(Vector3d((a + b + c) / 3, (a * b + b * c + a * c) / 3, a * b * c));
  }
  const PlannedSpline spline(message);
  for (const double t : {0.0, 0.2, 0.9, 1.2}) {
    const Motion motion = spline.at(to_nanoseconds(50 + t));
    EXPECT_LT((motion.position - Vector3d(t, t * t, t * t * t)).norm(), 1e-9);
    EXPECT_LT((motion.velocity - Vector3d(1, 2 * t, 3 * t * t)).norm(), 1e-9);
    EXPECT_LT((motion.jerk - Vector3d(0, 0, 6)).norm(), 1e-9);
  }
  EXPECT_EQ(spline.at(to_nanoseconds(60)).velocity.norm(), 0);
  message.knots[4] = std::nan("");
  EXPECT_THAT(refusal([&] { PlannedSpline{message}; }), HasSubstr("do not rise"));
  message.knots.pop_back();
  EXPECT_THAT(refusal([&] { PlannedSpline{message}; }), HasSubstr("more knots"));
}

}  // namespace
}  // namespace eyas::quadrotor
