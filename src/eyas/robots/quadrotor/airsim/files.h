#pragma once

#include "eyas/io/files.h"
#include "eyas/robots/quadrotor/flight_plan.h"

namespace eyas::quadrotor {

/// Writes `world.glb`, the site about the origin that `eyas serve` has, and AirSim's
/// `settings.json` for the camera.
void export_for_unreal(const FlightPlan& plan, const fs::path& folder);

/// The binvox file that AirSim's `simCreateVoxelGrid` would write. Throws InputError.
std::string airsim_binvox(const Scene& scene, const Vector3d& centre_world, const Vector3d& size_m,
                          double voxel_m);

}  // namespace eyas::quadrotor
