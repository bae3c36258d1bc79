#include "eyas/sim/voxel_renderer.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>

#include <embree4/rtcore.h>

namespace eyas {
namespace {

using Eigen::Vector3f;
using Eigen::Vector3i;

/// Four corners for each run of faces that part occupied from other space.
std::vector<Vector3f> exposed_faces(const VoxelGrid& grid) {
  const auto occupied = [&](const Vector3i& cell) {
    return grid.contains(cell) && grid[cell] == Voxel::occupied;
  };
  std::vector<Vector3f> corners;
  for_each_cell(Vector3i::Zero(), grid.counts().array() - 1, [&](const Vector3i& cell) {
    if (grid[cell] != Voxel::occupied) return;
    for (int face = 0; face < 6; ++face) {
      const int axis = face / 2;
      const Vector3i outward = Vector3i::Unit(axis) * (face % 2 * 2 - 1);
      const Vector3i along = Vector3i::Unit(axis == 2 ? 0 : 2);
      const Vector3i across = Vector3i::Unit(axis == 1 ? 0 : 1);
      const auto exposed = [&](const Vector3i& at) {
        return occupied(at) && !occupied(at + outward);
      };
      if (!exposed(cell) || exposed(cell - along)) continue;

      Vector3i run = along;
      while (exposed(cell + run)) run += along;
      const Vector3i first = cell + outward.cwiseMax(0);
      for (const Vector3i& offset : {Vector3i(0, 0, 0), run, Vector3i(run + across), across}) {
        corners.emplace_back((first + offset).cast<float>());
      }
    }
  });
  return corners;
}

}  // namespace

VoxelRenderer::VoxelRenderer(const VoxelGrid& grid)
    : corner_world_(grid.box().min()),
      voxel_m_(grid.voxel_m()),
      device_(rtcNewDevice(nullptr), rtcReleaseDevice) {
  if (!device_) throw std::runtime_error("Embree cannot start on this processor");
  faces_.reset(rtcNewScene(device_.get()), rtcReleaseScene);
  rtcSetSceneFlags(faces_.get(), RTC_SCENE_FLAG_ROBUST);

  if (const std::vector<Vector3f> corners = exposed_faces(grid); !corners.empty()) {
    const std::shared_ptr<RTCGeometryTy> quads(
        rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_QUAD), rtcReleaseGeometry);
    auto* vertices = static_cast<Vector3f*>(
        rtcSetNewGeometryBuffer(quads.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                sizeof(Vector3f), corners.size()));
    auto* indices = static_cast<unsigned*>(
        rtcSetNewGeometryBuffer(quads.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                4 * sizeof(unsigned), corners.size() / 4));
    if (vertices == nullptr || indices == nullptr) throw std::bad_alloc();
    std::ranges::copy(corners, vertices);
    std::iota(indices, indices + corners.size(), 0U);
    rtcCommitGeometry(quads.get());
    rtcAttachGeometry(faces_.get(), quads.get());
  }
  rtcCommitScene(faces_.get());
  if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE) {
    throw std::runtime_error("Embree could not index the map");
  }
}

void VoxelRenderer::render(const Camera& camera, const Isometry3d& world_from_optical,
                           double range_m, std::span<float> depth_m) const {
  constexpr int tile = 4;
  const Vector3f eye =
      ((world_from_optical.translation() - corner_world_) / voxel_m_).cast<float>();
  const Eigen::Matrix3f cells_from_optical = (world_from_optical.linear() / voxel_m_).cast<float>();
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  alignas(64) std::array<int, tile * tile> all_valid{};
  all_valid.fill(-1);

  for (int top = 0; top < camera.height; top += tile) {
    for (int left = 0; left < camera.width; left += tile) {
      const auto x_of = [&](int ray) { return std::min(left + ray % tile, camera.width - 1); };
      const auto y_of = [&](int ray) { return std::min(top + ray / tile, camera.height - 1); };
      RTCRayHit16 packet{};
      for (int i = 0; i < tile * tile; ++i) {
        const Vector3f direction =
            cells_from_optical * Vector3f(float((x_of(i) - camera.cx) / camera.fx),
                                          float((y_of(i) - camera.cy) / camera.fy), 1);
        packet.ray.org_x[i] = eye.x();
        packet.ray.org_y[i] = eye.y();
        packet.ray.org_z[i] = eye.z();
        packet.ray.dir_x[i] = direction.x();
        packet.ray.dir_y[i] = direction.y();
        packet.ray.dir_z[i] = direction.z();
        packet.ray.tfar[i] = float(range_m);
        packet.ray.mask[i] = ~0U;
        packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
      }
      rtcIntersect16(all_valid.data(), faces_.get(), &packet, &arguments);
      for (int i = 0; i < tile * tile; ++i) {
        const bool hit = packet.hit.geomID[i] != RTC_INVALID_GEOMETRY_ID;
        depth_m[y_of(i) * camera.width + x_of(i)] =
            hit ? packet.ray.tfar[i] : std::numeric_limits<float>::infinity();
      }
    }
  }
}

}  // namespace eyas
