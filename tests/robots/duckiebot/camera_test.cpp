#include "eyas/robots/duckiebot/calibration.h"
#include "eyas/robots/duckiebot/eye.h"
#include "eyas/robots/duckiebot/photographs/overlay.h"
#include "support/support.h"

namespace eyas::duckiebot {
namespace {

const ViewOptions options;
const Rig reference = options.reference();

/// A robot on a plain straight road that runs east.
ColourImage see_straight(const Eye& eye, double d_m, double phi_rad) {
  Random random(0, Purpose::evaluation);
  const auto town = std::make_shared<const Town>(make_town("straight", random));
  const Pose pose{{1, town->tile_m() / 2 - town->lane_offset_m() + d_m}, phi_rad};
  return eye.see(Scenery::draw(town, Style::plain, random), pose, random);
}

/// In levels, over the lower three quarters: the backdrop is not on the floor.
double mean_difference(const ColourImage& first, const ColourImage& second) {
  const auto levels = [](const ColourImage& image) {
    return Eigen::ArrayX<uint8_t>::Map(image.rgb.data(), std::ssize(image.rgb))
        .tail(std::ssize(image.rgb) * 3 / 4)
        .cast<double>()
        .eval();
  };
  return (levels(first) - levels(second)).abs().mean();
}

Rig odd_rig() {
  Rig rig = reference;
  rig.lens.fx = rig.lens.fy = 320;
  rig.body_from_optical.linear() =
      rotation_from_rpy(0.01, 0.04, -0.05) * rig.body_from_optical.linear();
  return rig;
}

TEST(Eye, PutsTheTapeWhereAPinholeDoes) {
  Rig pinhole{Camera::with_field_of_view(640, 480, pi / 2),
              make_pose(body_from_forward_optical(), {0, 0, 0.1})};
  // Row 319.5 sees 0.4 m ahead, where a metre is 800 pixels. The robot is 2 cm left of its lane's
  // middle.
  const ColourImage frame = see_straight(Eye(pinhole, 640, 480), 0.02, 0);
  const auto is_white = [&](double right_m) {
    return frame.at(int(320 + 800 * right_m), 320)[2] > 200;
  };
  const double inner_edge_m = 0.012 + 0.21 - 0.1287 + 0.02;
  EXPECT_TRUE(is_white(inner_edge_m + 0.004) && is_white(inner_edge_m + 0.044));
  EXPECT_FALSE(is_white(inner_edge_m - 0.004) || is_white(inner_edge_m + 0.052));
}

TEST(Eye, RendersThePictureThatTheRobotCutsFromAWholeFrame) {
  const View view(options, std::nullopt);
  const ColourImage cut = view.cut(see_straight(Eye(reference, 640, 480), 0.03, 0.2));
  EXPECT_LT(mean_difference(see_straight(Eye(reference, view), 0.03, 0.2), cut), 0.7);
  EXPECT_GT(mean_difference(see_straight(Eye(reference, view), 0.04, 0.2), cut), 2.5);
}

TEST(View, TurnsACalibratedCameraIntoTheReference) {
  const View plain(options, std::nullopt);
  const ColourImage wanted = see_straight(Eye(reference, plain), 0, 0.1);
  const ColourImage frame = see_straight(Eye(odd_rig(), 320, 240), 0, 0.1);
  EXPECT_LT(mean_difference(View(options, odd_rig()).cut(frame), wanted), 1.5);
  EXPECT_GT(mean_difference(plain.cut(frame), wanted), 5);
}

TEST(Rig, IsRecoveredFromAHomographyOfAnyScaleAndSign) {
  const Rig rig = odd_rig();
  const Matrix3d projection = (Matrix3d() << 250, 0, 310, 0, 265, 230, 0, 0, 1).finished();
  Matrix3d plane = rig.body_from_optical.inverse().matrix()({0, 1, 2}, {0, 1, 3});
  for (const double scale : {1.0, -0.003}) {
    const Rig found =
        Rig::from_homography(rig.lens, projection, scale * (projection * plane).inverse());
    EXPECT_TRUE(found.body_from_optical.isApprox(rig.body_from_optical, 1e-9));
  }
  plane.col(1) *= -1;
  EXPECT_THAT(
      refusal([&] { Rig::from_homography(rig.lens, projection, (projection * plane).inverse()); }),
      HasSubstr("under the floor"));
  EXPECT_THAT(refusal([&] { Rig::from_homography(rig.lens, projection, Matrix3d::Zero()); }),
              HasSubstr("singular"));
}

TEST(Calibration, ThatIsNamedButMissingIsRefused) {
  EXPECT_FALSE(Calibration().read(options));
  EXPECT_THAT(refusal([] { Calibration{"absent.yaml"}.read(options); }), HasSubstr("absent.yaml"));
  EXPECT_THAT(refusal([] { Calibration{"", "h.yaml"}.read(options); }), HasSubstr("intrinsics"));
}

TEST(Calibration, ReadsTheFleetsFilesAndRefusesTheBadOnes) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto read = [](const std::string& robot) {
    const fs::path folder = shared_data("duckietown/calibration");
    return Calibration{folder / "camera_intrinsic" / (robot + ".yaml"),
                       folder / "camera_extrinsic" / (robot + ".yaml")}
        .read(options)
        .value_or(Rig());
  };
  for (const char* robot : {"bob", "default", "duckworth", "fergy", "sharkduck"}) {
    const Rig rig = read(robot);
    EXPECT_NEAR(rig.body_from_optical.translation().z(), 0.108, 0.025) << robot;
    EXPECT_NEAR(degrees(elevation(rig.body_from_optical.linear().col(2))), -19.7, 8) << robot;
  }
  EXPECT_THAT(refusal([&] { read("mickey"); }),
              AllOf(HasSubstr("mickey.yaml"), HasSubstr("under the floor")));
  EXPECT_THAT(refusal([&] { read("student05"); }),
              HasSubstr("student05.yaml:2: holds the markers of a merge"));
}

TEST(Overlay, LiesOnTheTape) {
  const ColourImage frame = see_straight(Eye(reference, 320, 240), -0.03, -0.2);
  const std::vector<Stroke> strokes = lane_strokes({-0.03, -0.2}, reference);
  for (const Vector2d& spot : std::span(strokes.at(2).spots).last(30)) {
    EXPECT_GT(frame.at(int(320 * spot.x()), int(240 * spot.y()))[2], 200);
  }
}

TEST(Overlay, FollowsTheHandThatDragsIt) {
  const LanePose lane{0.01, 0.1};
  const auto spot_on = [](const LanePose& pose, double along_m) {
    const Vector2d point_m = pose.centre_at(along_m).position_m;
    return reference.spot_of({point_m.x(), point_m.y(), 0}).value_or(Vector2d(0, 0));
  };
  const LanePose slid = dragged(lane, reference, spot_on(lane, 0.18), spot_on({0.04, 0.1}, 0.18));
  EXPECT_NEAR(slid.d_m, 0.04, 1e-6);
  EXPECT_NEAR(slid.phi_rad, 0.1, 1e-9);

  const Vector2d to = spot_on(lane, 0.45) + Vector2d(0.1, 0);
  const LanePose swung = dragged(lane, reference, spot_on(lane, 0.45), to);
  EXPECT_NEAR(spot_on(swung, 0.45).x(), to.x(), 0.01);
  EXPECT_NEAR(spot_on(swung, 0.15).x(), spot_on(lane, 0.15).x(), 0.05);
}

}  // namespace
}  // namespace eyas::duckiebot
