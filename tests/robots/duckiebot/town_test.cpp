#include "eyas/robots/duckiebot/town/town.h"

#include "eyas/core/frames.h"
#include "eyas/robots/duckiebot/town/map_file.h"
#include "eyas/robots/duckiebot/town/route.h"
#include "support/support.h"

namespace eyas::duckiebot {
namespace {

Town parse_map(const std::string& text) {
  const Scratch scratch;
  return read_map(scratch.write("map.yaml", text));
}

int count_loose_ends(const Town& town) {
  int count = 0;
  for (const Tile tile : town.road_tiles()) {
    for (const Side side : {east, north, west, south}) {
      count += int((town.exits(tile) & exit_to(side)) != 0 &&
                   (town.exits(tile.beside(side)) & exit_to(turned(side, 2))) == 0);
    }
  }
  return count;
}

TEST(Town, RandomLoopsAreOneClosedRoadAndRandomTownsHaveIntersections) {
  for (int i = 0; i < 300; ++i) {
    Random random(0, Purpose::evaluation, i);
    const Town loop = make_town("loops", random);
    const std::vector<Tile> tiles = loop.road_tiles();
    EXPECT_EQ(count_loose_ends(loop), 0);
    // The first tile is a south-west corner, which the outer lane enters heading south.
    const Route outer(loop, tiles.front(), south);
    const Route inner(loop, tiles.front(), west);
    EXPECT_TRUE(outer.is_outer() && !inner.is_outer());
    EXPECT_NEAR(outer.lap_m() - inner.lap_m(), 4 * pi * loop.lane_offset_m(), 1e-9);
    const auto curves =
        std::ranges::count_if(tiles, [&](Tile tile) { return is_curve(loop.exits(tile)); });
    EXPECT_NEAR((outer.lap_m() + inner.lap_m()) / 2,
                loop.tile_m() * (double(tiles.size()) - (1 - pi / 4) * double(curves)), 1e-9);

    const Town town = make_town("towns", random);
    EXPECT_EQ(count_loose_ends(town), 0);
    EXPECT_TRUE(std::ranges::any_of(town.road_tiles(),
                                    [&](Tile tile) { return is_intersection(town.exits(tile)); }));
  }
}

TEST(Town, MirroredCurvesHaveMirroredRoads) {
  const Town left = parse_map("tiles: [[curve_left/E]]");
  const Town right = parse_map("tiles: [[curve_right/E]]");
  const Route leftward(left, {}, east);
  const Route rightward(right, {}, east);
  for (const double share : {0.1, 0.5, 0.9}) {
    const auto road_middle = [&](const Route& route) {
      return route.centre_at(share * route.length_m()) * Vector2d(0, left.lane_offset_m());
    };
    EXPECT_NEAR(road_middle(leftward).x(), road_middle(rightward).x(), 1e-12);
    EXPECT_NEAR(road_middle(leftward).y(), left.tile_m() - road_middle(rightward).y(), 1e-12);
  }
}

TEST(Town, AFourWayNeedsNoOrientation) {
  const Town town = parse_map("tiles: [[4way]]");
  for (const Side heading : {east, north, west, south})
    EXPECT_EQ(Route(town, {}, heading).length_m(), 0.61);
}

TEST(Route, GivesBackThePoseThatWasPutOnItLapAfterLap) {
  Random random(0, Purpose::evaluation);
  const Route route(make_town("small-ring", random), {}, west);
  for (int i = 0; i < 500; ++i) {
    const double along_m = 0.023 * i;
    const Pose centre = route.centre_at(along_m);
    const Pose robot{centre * Vector2d(0, -0.08), centre.yaw_rad + 0.3};
    const LanePose lane = route.lane_pose(robot, route.locate(robot.position_m, along_m - 0.01));
    EXPECT_NEAR(lane.d_m, -0.08, 1e-5);
    EXPECT_NEAR(lane.phi_rad, 0.3, 1e-3);
    EXPECT_LT(
        (robot * lane.centre_at(0.3).position_m - route.centre_at(along_m + 0.3).position_m).norm(),
        0.05);
  }
}

TEST(MapFile, PlacesObjectsAlikeInEachDialect) {
  const std::string tiles = "tile_size: 0.6\ntiles: [[floor, floor], [straight/E, straight/W]]\n";
  for (const char* objects :
       {"objects: [{kind: duckie, pos: [1.5, 0.5], rotate: 90}]",
        "objects: {a: {kind: duckie, pose: {~SE2Transform: {p: [0.9, 0.9], theta_deg: 90}}}}",
        "objects: {a: {kind: duckie, place: {tile: [1, 1], relative: {~SE2Transform: {theta_deg: "
        "90}}}}}"}) {
    const Town town = parse_map(tiles + objects);
    EXPECT_TRUE(town.objects.at(0).pose.position_m.isApprox(Vector2d(0.9, 0.9))) << objects;
    EXPECT_NEAR(town.objects.at(0).pose.yaw_rad, pi / 2, 1e-12);
    EXPECT_TRUE(town.is_road({0.9, 0.3}) && !town.is_road({0.9, 0.9}));
  }
}

TEST(MapFile, RefusesWithTheLineAndTheCause) {
  const auto refused = [](const std::string& text) { return refusal([&] { parse_map(text); }); };
  EXPECT_THAT(refused("tiles:\n- [strait/E]"),
              AllOf(HasSubstr("map.yaml:2"), HasSubstr("'straight'")));
  EXPECT_THAT(refused("tiles:\n- [straight]"), HasSubstr("/N, /E, /S or /W"));
  EXPECT_THAT(refused("tiles:\n- [4way]\n- [4way, 4way]"), HasSubstr(":3: this row has 2"));
  EXPECT_THAT(refused("tiles: [[4way]]\ntile_size: 58.5"), HasSubstr("'tile_size' must be"));
  EXPECT_THAT(refused("tiles: [[grass]]"), HasSubstr("has no road"));
  EXPECT_THAT(refused("tiles: [[4way]]\nobjects: [duckie]"), HasSubstr("needs 'kind'"));
  EXPECT_THAT(refused("boxes: []"), HasSubstr("needs 'tiles'"));
}

TEST(MapFile, ReadsPublishedMapsAsClosedRoads) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name :
       {"gym_2018/4way.yaml", "gym_2018/zigzag_dists.yaml", "gym_master/udem1.yaml",
        "gym_master/loop_obstacles.yaml", "duckietown_world/robotarium2.yaml",
        "duckietown_world/TTIC_large_loop.yaml", "dt_maps/loop", "dt_maps/loop/main.yaml"}) {
    const Town town = read_map(shared_data("duckietown/maps") / name);
    EXPECT_GE(town.road_tiles().size(), 8) << name;
    EXPECT_EQ(count_loose_ends(town), 0) << name;
  }
}

}  // namespace
}  // namespace eyas::duckiebot
