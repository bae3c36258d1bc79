#include "eyas/robots/quadrotor/onboard/encoding.h"

#include "eyas/core/random.h"
#include "eyas/robots/quadrotor/onboard/navigator.h"
#include "support/support.h"

namespace eyas::quadrotor {
namespace {

using testing::FloatNear;
using testing::Pointwise;

Course course_at(double speed_mps) {
  const Motion reference{{1, 2, 1.5}, speed_mps * Vector3d(0.8, 0.3, 0.1), {0.2, -0.3, 0.1}};
  return {reference.position, 0, reference, {{30, 8, 2}, speed_mps}};
}

TEST(Encoding, SplinesJoinTheReferenceAndComeBackFromTheirPaths) {
  Random random(1, Purpose::evaluation);
  for (const std::string name : {"spline", "spline-yaw"}) {
    for (const double speed_mps : {0.5, 3.0, 10.0}) {
      const Encoding encoding(name);
      const Course course = course_at(speed_mps);
      std::vector<float> action(encoding.size());
      for (float& number : action) number = float(random.symmetric(1));
      const BSpline spline = encoding.trajectory(course, action);
      EXPECT_GE(spline.duration_s(), 1.5);
      EXPECT_LT(spline.at(0).position.norm(), 1e-9);
      EXPECT_TRUE(spline.at(0).velocity.isApprox(course.start().velocity));
      EXPECT_TRUE(spline.at(0).acceleration.isApprox(course.start().acceleration));
      EXPECT_THAT(encoding.encode(course, path_along(spline), encoding.heading_rad(spline, action)),
                  Pointwise(FloatNear(1e-5), action));
    }
  }
}

TEST(Encoding, EachFollowsAManoeuvre) {
  const Course course = course_at(3);
  for (const std::vector<float>& manoeuvre :
       {std::vector<float>{0.4, -0.2, 1, 0.2, 0}, {-0.5, 0.1, 0.1, -0.4, 0.1}}) {
    const Path path = path_along(course.decode(manoeuvre));
    for (const std::string& name : Encoding::names()) {
      const Encoding encoding(name);
      const BSpline spline = encoding.trajectory(course, encoding.encode(course, path));
      for (const double time_s : {0.1, 0.4, 0.8, 1.2}) {
        EXPECT_LT((spline.at(time_s).position - path(time_s)).norm(), 0.03) << name << time_s;
      }
    }
  }
}

TEST(Encoding, NeutralActionsAllFlyStraight) {
  const Course course = course_at(3);
  const Vector3d straight = course.decode(Course::straight_ahead()).at(1).position;
  for (const std::string& name : Encoding::names()) {
    const Encoding encoding(name);
    EXPECT_LT((encoding.trajectory(course, encoding.neutral()).at(1).position - straight).norm(),
              0.02);
  }
}

TEST(Encoding, KeepsActionsInBoundsAndRefusesTheWrongSize) {
  const Course course = course_at(3);
  const Path wild = [](double time_s) -> Vector3d { return time_s * Vector3d(-50, 50, 9); };
  for (const std::string& name : Encoding::names()) {
    const Encoding encoding(name);
    EXPECT_THAT(encoding.encode(course, wild, 3), testing::Each(FloatNear(0, 1)));
    EXPECT_THAT(refusal([&] { encoding.trajectory(course, {0, 0}); }), HasSubstr("2 numbers"));
  }
}

TEST(Encoding, ObservationsMatchTheirSpecs) {
  for (const std::string& action : Encoding::names()) {
    for (const std::string state : {"course", "thesis"}) {
      const OnboardOptions options{.action = action, .state = state};
      Navigator navigator(options, {}, {{Vector3d(3, 3, 0)}});
      ASSERT_TRUE(navigator.update(0, {}, nullptr, {{20, 0, 0}, 3}));
      const Array& observed = navigator.observation().at("state");
      EXPECT_TRUE(observed.spec() == options.observation_specs().at("state"));
      EXPECT_THAT(observed.to_vector<float>(), testing::Each(FloatNear(0, 3)));
    }
  }
}

TEST(Landmarks, TheNextIsTheNearestAhead) {
  const Landmarks landmarks{{{-1, 0, 0}, {8, 1, 0}, {0.5, 3, 0}, {4, -4, 0}, {30, 0, 0}}};
  EXPECT_TRUE(landmarks.next({0, 0, 0}, {40, 0, 0}) == Vector3d(4, -4, 0));
  EXPECT_FALSE(landmarks.next({12, 0, 0}, {40, 0, 0}));
}

}  // namespace
}  // namespace eyas::quadrotor
