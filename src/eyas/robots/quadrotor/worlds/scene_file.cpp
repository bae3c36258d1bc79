#include "eyas/robots/quadrotor/worlds/scene_file.h"

#include <algorithm>

#include <yaml-cpp/yaml.h>

#include "eyas/core/error.h"
#include "eyas/io/yaml.h"
#include "eyas/robots/quadrotor/worlds/benchmark.h"
#include "eyas/sim/solid_scene.h"

namespace eyas::quadrotor {
namespace {

constexpr Range coordinate_m{-1e7, 1e7};
constexpr Range length_m{1e-3, 1e4};
constexpr size_t max_solids = 200'000;

bool has(const Settings& settings, const std::string& key) {
  return std::ranges::count(settings, key, &Setting::key) > 0;
}

Solid read_solid(const YamlFile& file, const YAML::Node& node, Solid::Kind kind) {
  Vector3d centre = Vector3d::Zero();
  Vector3d size = Vector3d::Zero();
  Vector3d rpy_deg = Vector3d::Zero();
  Options options;
  options.add_vector("center", centre, "", coordinate_m);
  if (kind == Solid::Kind::box) {
    options.add_vector("size", size, "", length_m);
  } else {
    options.add("radius", size.x(), "", length_m);
    options.add("height", size.z(), "", length_m);
  }
  options.add_vector("rpy_deg", rpy_deg, "");

  const Settings settings = file.settings(node);
  options.apply(settings);
  for (const Options::Field& field : options.fields()) {
    if (field.key != "rpy_deg" && !has(settings, field.key)) {
      throw InputError(file.place_of(node) + ": needs '" + field.key + "'");
    }
  }
  const Matrix3d rotation =
      rotation_from_rpy(radians(rpy_deg.x()), radians(rpy_deg.y()), radians(rpy_deg.z()));
  return kind == Solid::Kind::box ? Solid::box(centre, size, rotation)
                                  : Solid::cylinder(centre, size.x(), size.z(), rotation);
}

std::vector<Solid> read_solids(const YamlFile& file) {
  std::vector<Solid> solids;
  for (const auto& [key, kind] :
       {std::pair{"boxes", Solid::Kind::box}, {"cylinders", Solid::Kind::cylinder}}) {
    const YAML::Node list = file.root()[key];
    if (!list || list.IsNull()) continue;
    if (!list.IsSequence() || list.size() > max_solids) {
      throw InputError(file.place_of(list) + ": '" + key + "' must be a list of at most " +
                       std::to_string(max_solids));
    }
    for (const YAML::Node& node : list) solids.push_back(read_solid(file, node, kind));
  }
  return solids;
}

}  // namespace

SceneFile read_scene_file(const fs::path& path) {
  const YamlFile file(path);
  AlignedBox3d bounds = benchmark_bounds();
  Route route;
  std::string lists;
  Options options;
  options.add_vector("start", route.start_world, "", coordinate_m);
  options.add_vector("goal", route.goal_world, "", coordinate_m);
  options.add_vector("bounds.min", bounds.min(), "", coordinate_m);
  options.add_vector("bounds.max", bounds.max(), "", coordinate_m);
  // Read apart, but named here so that a misspelling of them is recognised.
  options.add("boxes", lists, "");
  options.add("cylinders", lists, "");
  const Settings settings = file.settings(file.root(), {"boxes", "cylinders"});
  options.apply(settings);

  if (has(settings, "start") != has(settings, "goal")) {
    throw InputError(path.string() + ": needs both 'start' and 'goal', or neither");
  }
  if (bounds.sizes().minCoeff() <= 0) {
    throw InputError(path.string() + ": bounds.min must be below bounds.max on every axis");
  }
  const double ground_height_m = std::min(0.0, bounds.min().z());
  return {std::make_shared<SolidScene>(read_solids(file), ground_height_m), bounds,
          has(settings, "start") ? std::optional(route) : std::nullopt};
}

}  // namespace eyas::quadrotor
