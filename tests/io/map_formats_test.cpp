#include <fstream>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "eyas/io/maps/map.h"
#include "io/map_samples.h"
#include "io/mutation.h"
#include "support/support.h"

namespace eyas {
namespace {

using samples::binvox;
using samples::bytes;
using samples::octahedron;
using samples::utm_clouds;

MapFile load(const std::string& name, std::string_view contents, const MapOptions& options = {}) {
  const Scratch scratch;
  return read_map_file(scratch.write(name, contents), options);
}

Voxel at(const MapFile& map, const Vector3d& position) {
  return map.grid[map.grid.cell_near(position)];
}
int64_t occupied(const MapFile& map) {
  return std::ranges::count(map.grid.voxels(), Voxel::occupied);
}

void expect_box(const MapFile& map, const Vector3d& min, const Vector3d& max) {
  EXPECT_LT((map.grid.box().min() - min).norm(), 1e-6) << map.grid.box().min().transpose();
  EXPECT_LT((map.grid.box().max() - max).norm(), 1e-6) << map.grid.box().max().transpose();
}

/// A box in OBJ, whose faces point out unless it is `inverted`.
std::string obj_box(const Vector3d& min, const Vector3d& max, bool inverted = false,
                    size_t faces = 6) {
  std::string text;
  for (int i = 0; i < 8; ++i) {
    const Vector3d corner = AlignedBox3d(min, max).corner(AlignedBox3d::CornerType(i));
    text += fmt::format("v {} {} {}\n", corner.x(), corner.y(), corner.z());
  }
  const std::array<std::array<int, 4>, 6> quads{
      {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
  for (const auto& [a, b, c, d] : std::span(quads).first(faces)) {
    text += fmt::format("f {} {} {} {}\n", a - 8, (inverted ? d : b) - 8, c - 8,
                        (inverted ? b : d) - 8);
  }
  return text;
}

TEST(Clouds, LoadAtTheirPlaceInEveryEncoding) {
  for (const auto& [name, contents] : utm_clouds()) {
    const MapFile map = load(name, contents);
    EXPECT_EQ(map.points, 2);
    expect_box(map, {493'000, 5'420'000, 1}, {493'000.1, 5'420'000.3, 1.1});
    EXPECT_THAT(map.grid.voxels(), ElementsAre(Voxel::occupied, Voxel::free, Voxel::occupied));
    EXPECT_THAT(refusal([&] { load(name, contents.substr(0, contents.size() - 6)); }),
                HasSubstr("cut short"));
  }
}

TEST(Clouds, LeaveWhatIsUnderTheGroundUnknown) {
  const MapFile map =
      load("a.pcd", "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nPOINTS 2\nDATA ascii\n0 0 0\n9 0 3\n",
           {.margin_m = 1});
  EXPECT_EQ(at(map, {9.5, 0, 2}), Voxel::unknown);
  EXPECT_EQ(at(map, {9.5, 0, 3.5}), Voxel::free);
  EXPECT_EQ(at(map, {5, 0, 2}), Voxel::free);
}

TEST(Meshes, AreSolidWhereTheyAreClosed) {
  const Vector3d low(0, 0, 0), high(1, 2, 3);
  const int64_t shell = 10 * 20 * 30 - 8 * 18 * 28;
  EXPECT_EQ(occupied(load("a.obj", obj_box(low, high), {.margin_m = 1})), 10 * 20 * 30);
  EXPECT_EQ(occupied(load("a.obj", obj_box(low, high), {.margin_m = 1, .solid = false})), shell);
  EXPECT_EQ(occupied(load("a.obj", obj_box(low, high, false, 5))), shell - 18 * 28);

  const std::string furniture = obj_box({1, 1, 1}, {2, 2, 2}) + obj_box({1, 1, 1.5}, {2, 2, 3});
  const std::string room = obj_box(low, {4, 4, 4}, true) + furniture;
  for (const std::string& walls : {std::string(), obj_box({-1, -1, -1}, {5, 5, 5})}) {
    const MapFile map = load("a.obj", walls + room);
    EXPECT_EQ(at(map, {-0.5, 2, 2}), Voxel::occupied);
    for (const double z : {1.25, 1.75, 2.5}) EXPECT_EQ(at(map, {1.5, 1.5, z}), Voxel::occupied);
    for (const double z : {0.5, 3.5}) EXPECT_EQ(at(map, {1.5, 1.5, z}), Voxel::free);
  }
}

TEST(Meshes, OccupyJustTheVoxelsThatTheyMeet) {
  // Its edges and corners lie over the centres of voxels, where a line could slip through.
  const MapFile map =
      load("a.ply", octahedron, {.voxel_m = 1, .shift_m = {0.5, 0.5, 0.3}, .margin_m = 1});
  for_each_cell({0, 0, 0}, map.grid.counts().array() - 1, [&](const Eigen::Vector3i& cell) {
    const Eigen::Array3d offset = map.grid.centre_of(cell) - Vector3d(0.5, 0.5, 0.3);
    EXPECT_EQ(map.grid[cell] == Voxel::occupied, (offset.abs() - 0.5).max(0).sum() < 9)
        << offset.transpose();
  });
}

TEST(Meshes, StandUprightInEachFormat) {
  const Scratch scratch;
  Assimp::Importer importer;
  const aiScene* scene =
      importer.ReadFile(scratch.write("a.obj", obj_box({0, 0, 0}, {1, 2, 3})), 0);
  const auto exported = [&](const char* format, const char* name, const MapOptions& options = {}) {
    EXPECT_EQ(Assimp::Exporter().Export(scene, format, scratch / name, aiProcess_Triangulate),
              aiReturn_SUCCESS);
    return read_map_file(scratch / name, options);
  };
  expect_box(exported("stlb", "a.stl"), {0, 0, 0}, {1, 2, 3});
  expect_box(exported("stl", "b.stl", {.scale = 2, .up = "-x"}), {0, 0, -2}, {6, 4, 0});
  expect_box(exported("glb2", "a.glb"), {0, -3, 0}, {1, 0, 2});
  expect_box(exported("collada", "a.dae"), {0, -3, 0}, {1, 0, 2});
  expect_box(exported("fbx", "a.fbx", {.scale = 100}), {0, -3, 0}, {1, 0, 2});  // In centimetres.

  std::string collada = read_file(scratch / "a.dae", 1 << 20);
  collada.replace(collada.find("Y_UP"), 1, "Z");
  collada.replace(collada.find("meter=\"1\""), 9, "meter=\"2\"");
  collada.replace(collada.find(">1 0 0 0 0 1"), 8, ">-1 0 0 5");
  const MapFile mirrored = load("a.dae", collada);
  expect_box(mirrored, {8, 0, 0}, {10, 4, 6});
  EXPECT_EQ(occupied(mirrored), 20 * 40 * 60);
}

TEST(Meshes, OpenNothingOutsideTheirFolder) {
  const Scratch scratch;
  const std::string corners = bytes(0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 1.F, 0.F);
  scratch.write("site/in.bin", corners);
  fs::create_symlink(scratch.write("out.bin", corners), scratch / "site/link.bin");
  const auto outcome = [&](const std::string& uri) {
    const std::string gltf =
        R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": ")";
    return refusal([&] { read_map(scratch.write("site/a.gltf", gltf + uri + "\"}]}")); });
  };
  EXPECT_EQ(outcome("in.bin"), "accepted");
  for (const char* uri : {"../out.bin", "link.bin"})
    EXPECT_THAT(outcome(uri), HasSubstr("could not open"));
}

TEST(Meshes, ReadNoMaterialsFromOutsideTheirFolder) {
  // To open a pipe that nobody writes to would never end.
  const Scratch scratch;
  ASSERT_EQ(mkfifo((scratch / "out.mtl").c_str(), 0600), 0);
  for (const std::string& library : {std::string("../out.mtl"), (scratch / "out.mtl").string()}) {
    const std::string obj = "mtllib " + library + '\n' + obj_box({0, 0, 0}, {1, 1, 1});
    EXPECT_EQ(read_map_file(scratch.write("site/a.obj", obj)).triangles, 12);
  }
}

TEST(Binvox, ReadsBothKindsWhenNotCubic) {
  const MapFile standard = load("a.binvox", binvox("translate 10 20 30\nscale 2"));
  expect_box(standard, {10, 20, 30}, {12, 21.5, 31});
  EXPECT_EQ(at(standard, {10.25, 20.75, 30.25}), Voxel::occupied);
  EXPECT_EQ(occupied(standard), 1);

  for (const std::string scale : {"0.125", "8"}) {
    const MapFile airsim = load("a.binvox", binvox("translate -4 -3 -2\nscale " + scale));
    expect_box(airsim, {-5, -3, -3}, {3, 3, 1});
    EXPECT_EQ(at(airsim, {-2, 2, -2}), Voxel::occupied);
    EXPECT_EQ(airsim.warnings.size(), scale == "8");
  }

  const MapFile turned = load("a.binvox", binvox("translate 0 0 0\nscale 2"),
                              {.scale = 2, .up = "y", .shift_m = {0, 0, 1}, .margin_m = 1});
  expect_box(turned, {-1, -3, 1}, {5, 1, 5});
  EXPECT_EQ(at(turned, {0.5, -0.5, 2.5}), Voxel::occupied);
}

TEST(Maps, AreRefusedWhenCutShortOrAbsurd) {
  const std::string pcd = "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nPOINTS ";
  for (const auto& [name, contents, cause] : std::vector<std::array<std::string, 3>>{
           {"a.pcd", pcd + "100000000\nDATA binary\n1234", "cut short"},
           {"a.pcd", pcd + "99999999999\nDATA ascii\n",
            "line 4: \"99999999999\" is over the limit"},
           {"a.pcd", pcd + "2\nDATA ascii\n0 0 0\n1e9 1e9 1e9", "stray points"},
           {"a.pcd", pcd + "1\nDATA ascii\n0 0,5 0", "line 6: \"0,5\" is not a number"},
           {"a.pcd", pcd + "1\nDATA ascii\nnan 0 0", "no finite points"},
           {"a.binvox", "#binvox 1\ndim 99999 99999 99999\ndata\n", "over the limit"},
           {"a.binvox", "#binvox 1\ndim 9 9 9\ndata\n\1\7", "cut short"},
           {"a.obj", obj_box({0, 0, 0}, {9e3, 9e3, 3e3}), "not in metres"},
           {"a.stl", std::string(80, ' ') + bytes(1'000'000'000), "not a readable mesh"},
           {"a.ply", "", "empty"},
           {"a.txt", "0 0 0", "not named as a map"},
       }) {
    EXPECT_THAT(refusal([&] { load(name, contents); }), AllOf(HasSubstr(name), HasSubstr(cause)));
  }
}

TEST(Maps, SurviveCorruption) {
  auto files = utm_clouds();
  files.emplace_back("a.binvox", binvox("translate -4 -3 -2\nscale 8"));
  files.emplace_back("a.ply", octahedron);
  files.emplace_back("a.bt", samples::binary_octomap());
  files.emplace_back("a.ot", samples::full_octomap());
  const Scratch scratch;
  for (const auto& [name, contents] : files) {
    int refused = 0;
    for (int index = 0; index < 100; ++index) {
      std::ofstream(scratch / name, std::ios::binary) << mutated(contents, index);
      refused += refusal([&] { read_map(scratch / name, {.voxel_m = 100}); }) != "accepted";
    }
    EXPECT_GT(refused, 0);
  }
}

TEST(RealClouds, HaveTheirPublishedPoints) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto cloud = [](const char* name) { return read_map_file(shared_data("maps/pcl") / name); };
  EXPECT_EQ(cloud("room_scan1.pcd").points, 112'586);
  EXPECT_EQ(cloud("lamppost.pcd").points, 1771);
  EXPECT_EQ(cloud("table_scene_mug_stereo_textured.pcd").points, 640 * 480 - 97'920);
  const MapFile utm = cloud("samp51-utm.pcd");
  EXPECT_EQ(utm.points, 17'845);
  EXPECT_NEAR(utm.grid.box().center().y(), 5.42e6, 1000);
}

}  // namespace
}  // namespace eyas
