#include "eyas/sim/solid_scene.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "eyas/core/error.h"
#include "eyas/sim/solid_kernels.h"

namespace eyas {
namespace {

using Eigen::Array2d;
using Eigen::Array2i;

AlignedBox3d cube_around(const Vector3d& centre, double half_size) {
  return {centre.array() - half_size, centre.array() + half_size};
}

LocalSolid localise(LocalSolid::Kind kind, const Vector3d& half_size, const Vector3d& origin,
                    const Matrix3d& axes) {
  const auto floats = [](const Vector3d& v) {
    return std::array{float(v.x()), float(v.y()), float(v.z())};
  };
  return {kind,
          floats(half_size),
          floats(origin),
          {floats(axes.col(0)), floats(axes.col(1)), floats(axes.col(2))}};
}

LocalSolid localise(const Solid& solid, const Vector3d& origin_world, const Matrix3d& axes_world) {
  const Matrix3d solid_from_world = solid.world_from_solid.transpose();
  return localise(
      solid.kind == Solid::Kind::box ? LocalSolid::Kind::box : LocalSolid::Kind::cylinder,
      solid.half_size_m, solid_from_world * (origin_world - solid.centre_world),
      solid_from_world * axes_world);
}

/// The pixels that may see a box, given its centre and half edges as (x z, y z, z) of a pixel
/// (x, y) at depth z.
PixelRect pixels_covering(const Vector3d& centre, const Matrix3d& half_edges, const Camera& camera,
                          double range_m) {
  constexpr double near_m = 1e-3;
  const double depth_reach = half_edges.row(2).cwiseAbs().sum();
  if (centre.z() + depth_reach < near_m || centre.z() - depth_reach > range_m) return {};

  std::array<Vector3d, 8> corners{centre - half_edges.rowwise().sum()};
  for (int axis = 0, count = 1; axis < 3; ++axis, count *= 2) {
    for (int i = 0; i < count; ++i) corners[count + i] = corners[i] + 2 * half_edges.col(axis);
  }
  Eigen::AlignedBox2d seen;
  for (unsigned i = 0; i < corners.size(); ++i) {
    const Vector3d& corner = corners[i];
    if (corner.z() >= near_m) {
      seen.extend(corner.hnormalized());
      continue;
    }
    for (const unsigned bit : {1U, 2U, 4U}) {  // Its edges come into view at the near plane.
      const Vector3d& other = corners[i ^ bit];
      if (other.z() < near_m) continue;
      const double share = (near_m - corner.z()) / (other.z() - corner.z());
      seen.extend((corner + share * (other - corner)).head<2>() / near_m);
    }
  }
  const Array2d size(camera.width, camera.height);
  const Array2i first = (seen.min().array() + 1).max(0).min(size).cast<int>();
  const Array2i end = (seen.max().array() + 1).max(0).min(size).cast<int>();
  return {first.x(), first.y(), end.x(), end.y()};
}

}  // namespace

SolidScene::SolidScene(std::vector<Solid> solids, double ground_height_m)
    : solids_(std::move(solids)), ground_height_m_(ground_height_m) {
  AlignedBox3d extent(solids_.empty() ? Vector3d::Zero() : solids_[0].centre_world);
  boxes_.reserve(solids_.size());
  for (const Solid& solid : solids_) {
    boxes_.push_back(solid.bounding_box());
    extent.extend(solid.centre_world);
  }
  // About one solid to a cell, but no cell much smaller than a query.
  constexpr double smallest_cell_m = 2.5;
  const Array2d size = extent.sizes().head<2>().array() + 1;
  cells_per_m_ = std::min(1 / smallest_cell_m, std::sqrt(double(solids_.size()) / size.prod()));
  grid_corner_ = extent.min().head<2>();
  grid_counts_ = (size * cells_per_m_).cast<int>() + 1;
  cells_.resize(grid_counts_.prod());
  for (int i = 0; i < int(solids_.size()); ++i) {
    const Array2i first = cell_near(boxes_[i].min());
    const Array2i last = cell_near(boxes_[i].max());
    for (int y = first.y(); y <= last.y(); ++y) {
      for (int x = first.x(); x <= last.x(); ++x) {
        cells_[y * grid_counts_.x() + x].push_back({i, first});
      }
    }
  }
}

Array2i SolidScene::cell_near(const Vector3d& position_world) const {
  const Array2d cell = (position_world.head<2>().array() - grid_corner_) * cells_per_m_;
  return cell.max(0).min((grid_counts_ - 1).cast<double>()).cast<int>();
}

template <class Visit>
void SolidScene::for_each_in(const AlignedBox3d& region, const Visit& visit) const {
  const Array2i first = cell_near(region.min());
  const Array2i last = cell_near(region.max());
  for (int y = first.y(); y <= last.y(); ++y) {
    for (int x = first.x(); x <= last.x(); ++x) {
      for (const Entry& entry : cells_[y * grid_counts_.x() + x]) {
        const bool first_meeting = x == std::max(first.x(), entry.first_cell.x()) &&
                                   y == std::max(first.y(), entry.first_cell.y());
        if (first_meeting && boxes_[entry.solid].intersects(region)) visit(solids_[entry.solid]);
      }
    }
  }
}

void SolidScene::render(const Camera& camera, const Isometry3d& world_from_optical, double range_m,
                        std::span<float> depth_m) const {
  EYAS_ASSERT(camera.width >= 8 && int(depth_m.size()) == camera.pixel_count());
  Matrix3d pixel_from_optical;
  pixel_from_optical << camera.fx, 0, camera.cx, 0, camera.fy, camera.cy, 0, 0, 1;
  const Matrix3d pixel_from_world = pixel_from_optical * world_from_optical.linear().transpose();
  const Matrix3d world_from_pixel = pixel_from_world.inverse();
  const Vector3d eye = world_from_optical.translation();

  AlignedBox3d frustum(eye);
  for (const int x : {0, camera.width - 1}) {
    for (const int y : {0, camera.height - 1}) {
      frustum.extend(eye + world_from_pixel * Vector3d(x, y, 1) * range_m);
    }
  }

  const auto far = float(range_m);
  std::ranges::fill(depth_m, far);
  draw_solid(localise(LocalSolid::Kind::ground, Vector3d::Zero(),
                      {0, 0, std::max(0.0, eye.z() - ground_height_m_)}, world_from_pixel),
             {0, 0, camera.width, camera.height}, camera.width, depth_m.data());
  for_each_in(frustum, [&](const Solid& solid) {
    const PixelRect rect =
        pixels_covering(pixel_from_world * (solid.centre_world - eye),
                        pixel_from_world * solid.world_from_solid * solid.half_size_m.asDiagonal(),
                        camera, range_m);
    if (rect.left >= rect.right || rect.top >= rect.bottom) return;
    draw_solid(localise(solid, eye, world_from_pixel), rect, camera.width, depth_m.data());
  });
  for (float& depth : depth_m) depth = depth < far ? depth : std::numeric_limits<float>::infinity();
}

double SolidScene::clearance(const Vector3d& position_world, double limit_m) const {
  double nearest_m = std::min(limit_m, position_world.z() - ground_height_m_);
  for_each_in(cube_around(position_world, limit_m), [&](const Solid& solid) {
    nearest_m = std::min(nearest_m, solid.distance(position_world));
  });
  return nearest_m;
}

void SolidScene::measure(std::span<PointBatch> batches, double limit_m) const {
  for (size_t first = 0; first < batches.size(); first += Clusters::capacity) {
    const Vector3d origin_world = batches[first].centre_world;
    Clusters clusters{.size = PointBatch::size};
    AlignedBox3d region;
    for (PointBatch& points : batches.subspan(first) | std::views::take(Clusters::capacity)) {
      const auto height_m = float(points.centre_world.z() - ground_height_m_);
      points.clearance_m = (points.z + height_m).min(float(limit_m));
      const double reach_m = points.radius_m + limit_m;
      region.extend(cube_around(points.centre_world, reach_m));
      const int i = clusters.count++;
      for (const int axis : {0, 1, 2})
        clusters.centres[axis][i] = float(points.centre_world[axis] - origin_world[axis]);
      clusters.reaches[i] = float(reach_m);
      clusters.offsets[i] = {points.x.data(), points.y.data(), points.z.data()};
      clusters.distances[i] = points.clearance_m.data();
    }
    for_each_in(region, [&](const Solid& solid) {
      measure_solid(localise(solid, origin_world, Matrix3d::Identity()), clusters);
    });
  }
}

Outlines SolidScene::section(double height_m) const {
  Outlines outlines;
  for (const Solid& solid : solids_) {
    if (auto outline = solid.section(height_m); !outline.empty()) {
      outlines.push_back(std::move(outline));
    }
  }
  return outlines;
}

}  // namespace eyas
