#include "eyas/robots/quadrotor/airsim/files.h"

#include <fmt/format.h>

#include "eyas/io/maps/mesh_writer.h"
#include "eyas/robots/quadrotor/airsim/multirotor.h"
#include "eyas/robots/quadrotor/airsim/ned.h"
#include "eyas/sim/scene_mesh.h"
#include "eyas/sim/voxelise_scene.h"

namespace eyas::quadrotor {
namespace {

/// AirSim gives a place in NED metres, and a turn in degrees about NED's axes.
Json placement(const Vector3d& position_m, const Vector3d& rpy_deg) {
  const Vector3d place = ned::flip(position_m) + Vector3d::Zero();  // The sum makes -0 into 0.
  const Vector3d turn = ned::flip(rpy_deg) + Vector3d::Zero();
  return {{"X", place.x()},   {"Y", place.y()},    {"Z", place.z()},
          {"Roll", turn.x()}, {"Pitch", turn.y()}, {"Yaw", turn.z()}};
}

Json settings_for(const FlightPlan& plan, const Vector3d& origin_world) {
  const DepthCamera& lens = plan.camera;
  Json camera = placement(lens.position_m, lens.rpy_deg);
  camera["CaptureSettings"].push_back({{"ImageType", 1},
                                       {"Width", lens.width},
                                       {"Height", lens.height},
                                       {"FOV_Degrees", lens.fov_deg}});
  Json vehicle = placement(Vector3d::Zero(), {0, 0, degrees(odometry_of(plan.start).yaw_rad())});
  vehicle["VehicleType"] = "SimpleFlight";
  vehicle["Cameras"]["front_center"] = camera;

  const Airframe& airframe = plan.believed_airframe;
  const Vector3d& inertia = airframe.inertia_kgm2;
  return {
      {"SettingsVersion", 1.2},
      {"SimMode", "Multirotor"},
      {"Vehicles", {{"SimpleFlight", vehicle}}},
      // AirSim has its airframes in its source, and passes over this.
      {"Eyas",
       {{"format", 1},
        {"mass_kg", airframe.mass_kg},
        {"inertia_kgm2", {inertia.x(), inertia.y(), inertia.z()}},
        {"arm_m", airframe.arm_m},
        {"rotor_thrust_n", airframe.thrust_n_per_rpm2 * std::pow(airframe.rotor_range_rpm[1], 2)},
        {"motor_lag_s", airframe.motor_lag_s},
        {"start", ned::of(Vector3d(plan.site.route.start_world - origin_world))},
        {"goal", ned::of(Vector3d(plan.site.route.goal_world - origin_world))}}}};
}

}  // namespace

void export_for_unreal(const FlightPlan& plan, const fs::path& folder) {
  const Vector3d origin_world = airsim_origin(plan);
  Geometry mesh = mesh_of(*plan.site.scene, plan.site.bounds);
  for (Vector3d& point : mesh.points) point -= origin_world;
  write_glb(folder / "world.glb", mesh);
  write_file(folder / "settings.json", format_json(settings_for(plan, origin_world)));
}

std::string airsim_binvox(const Scene& scene, const Vector3d& centre_world, const Vector3d& size_m,
                          double voxel_m) {
  // In floats, as AirSim divides.
  const Eigen::Array3d counts =
      (size_m.cast<float>().array() / float(voxel_m)).floor().cast<double>();
  if (voxel_m <= 0 || !(counts.minCoeff() >= 1)) throw InputError("the grid has no voxel");
  // The voxel of index count / 2 is on the centre, and Unreal's y runs against ours.
  Eigen::Array3d below = (counts / 2).floor() + 0.5;
  below.y() = counts.y() - below.y();
  const Vector3d corner = centre_world.array() - below * voxel_m;
  const VoxelGrid grid =
      voxelise_scene(scene, {corner, corner + (counts * voxel_m).matrix()}, voxel_m);

  const Eigen::Vector3i& n = grid.counts();
  std::string bytes =
      fmt::format("#binvox 1\ndim {} {} {}\ntranslate {} {} {}\nscale {:g}\ndata\n", n.x(), n.z(),
                  n.y(), -size_m.x() / 2, -size_m.y() / 2, -size_m.z() / 2, 1 / size_m.x());
  const size_t header_size = bytes.size();
  for_each_cell({0, 0, 0}, {n.x() - 1, n.z() - 1, n.y() - 1}, [&](const Eigen::Vector3i& index) {
    const char value = char(grid[{index.x(), n.y() - 1 - index.z(), index.y()}] == Voxel::occupied);
    const bool runs_on =
        bytes.size() > header_size && bytes.end()[-2] == value && uint8_t(bytes.back()) < 255;
    if (!runs_on) bytes += {value, 0};
    bytes.back() = char(uint8_t(bytes.back()) + 1);
  });
  return bytes;
}

}  // namespace eyas::quadrotor
