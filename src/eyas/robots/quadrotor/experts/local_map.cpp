#include "eyas/robots/quadrotor/experts/local_map.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace eyas::quadrotor {
namespace {

using Eigen::Array3i;

constexpr int side = 128;
constexpr int height = 64;
constexpr int reach = 7;  ///< Of one obstacle in the field, in voxels.
constexpr int run = 16;   ///< A run of voxels along z that one vector instruction takes.
constexpr uint8_t far_code = 255;
constexpr double codes_per_voxel = far_code / (reach + 0.5);

// With hits and misses of probability 0.65 and 0.35, these are 0.78 and 0.98.
constexpr int occupied_level = 2;
constexpr int greatest_level = 6;

/// A new obstacle enters the field at once. One that has gone leaves it at the next rebuild.
constexpr int frames_per_rebuild = 8;

int offset_of(const Array3i& cell) { return (cell.x() * side + cell.y()) * height + cell.z(); }

bool is_kept(const Array3i& from_eye) {
  return (from_eye.abs() < Array3i(side, side, height) / 2 - reach).all();
}

/// The distances from one voxel to a run of those around it.
struct Run {
  int offset;
  std::array<uint8_t, run> codes;
};

std::vector<Run> runs_around_a_voxel() {
  std::vector<Run> runs;
  for (int x = -reach; x <= reach; ++x) {
    for (int y = -reach; y <= reach; ++y) {
      Run next{offset_of({x, y, -reach})};
      for (int i = 0; i < run; ++i) {
        const double code = codes_per_voxel * Vector3d(x, y, i - reach).norm();
        next.codes[i] = uint8_t(std::min<double>(far_code, std::round(code)));
      }
      if (next.codes[reach] < far_code) runs.push_back(next);
    }
  }
  return runs;
}

}  // namespace

LocalMap::LocalMap(double voxel_m, double range_m)
    : voxel_m_(voxel_m),
      range_m_(range_m),
      evidence_(side * side * height),
      field_(side * side * height, far_code) {}

void LocalMap::fuse(const DepthFrame& frame) {
  const Cell eye = (frame.world_from_optical.translation() / voxel_m_).array().floor().cast<int>();
  forget_far_from(eye);
  mark_hits(frame, eye);
  weigh_evidence(frame);
  if (frames_++ % frames_per_rebuild == 0) rebuild_field(eye);
}

LocalMap::Evidence& LocalMap::evidence_at(const Cell& cell) {
  return evidence_[offset_of(
      {cell.x() & (side - 1), cell.y() & (side - 1), cell.z() & (height - 1)})];
}

void LocalMap::forget_far_from(const Cell& eye) {
  std::erase_if(suspects_, [&](const Cell& cell) {
    Evidence& evidence = evidence_at(cell);
    if (!is_kept(cell - eye)) evidence = {};
    return evidence.level == 0;
  });
}

void LocalMap::mark_hits(const DepthFrame& frame, const Cell& eye) {
  const Camera& camera = frame.camera;
  const Matrix3d turn = frame.world_from_optical.linear() / voxel_m_;
  const Vector3d across = turn.col(0) / camera.fx;

  // From a corner below every point that is kept, so that a cast rounds down.
  const Cell corner = eye - side;
  const Vector3d origin =
      frame.world_from_optical.translation() / voxel_m_ - corner.cast<double>().matrix();
  for (int y = 0; y < camera.height; ++y) {
    const Vector3d first = turn * Vector3d(-camera.cx / camera.fx, (y - camera.cy) / camera.fy, 1);
    for (int x = 0; x < camera.width; ++x) {
      const double depth_m = frame.image.metres[y * camera.width + x];
      const bool is_surface = depth_m > 0 && depth_m < range_m_;
      if (!is_surface) continue;
      const Cell cell = corner + (origin + depth_m * (first + x * across)).array().cast<int>();
      if (!is_kept(cell - eye)) continue;
      Evidence& evidence = evidence_at(cell);
      if (evidence.level == 0 && !evidence.hit_now) suspects_.push_back(cell);
      evidence.hit_now = true;
    }
  }
}

void LocalMap::weigh_evidence(const DepthFrame& frame) {
  const Camera& camera = frame.camera;
  const Isometry3d optical_from_world = frame.world_from_optical.inverse();
  const auto is_seen_through = [&](const Cell& cell) {
    const Vector3d point = optical_from_world * ((cell.cast<double>() + 0.5) * voxel_m_).matrix();
    if (point.z() < voxel_m_) return false;
    const double x = camera.fx * point.x() / point.z() + camera.cx + 0.5;
    const double y = camera.fy * point.y() / point.z() + camera.cy + 0.5;
    if (x < 0 || y < 0 || x >= camera.width || y >= camera.height) return false;
    // Far off, a thin thing can slip between two rays, so a miss there says little.
    const bool resolved = point.z() < 0.7 * voxel_m_ * camera.fx;
    return resolved && frame.image.metres[int(y) * camera.width + int(x)] > point.z() + voxel_m_;
  };
  for (const Cell& cell : suspects_) {
    Evidence& evidence = evidence_at(cell);
    if (evidence.hit_now) {
      evidence = {uint8_t(std::min(evidence.level + 1, greatest_level))};
      if (evidence.level == occupied_level) add_to_field(cell);
    } else if (is_seen_through(cell)) {
      --evidence.level;
    }
  }
}

void LocalMap::rebuild_field(const Cell& eye) {
  field_corner_ = eye - Cell(side, side, height) / 2;
  std::ranges::fill(field_, far_code);
  for (const Cell& cell : suspects_) {
    if (evidence_at(cell).level >= occupied_level) add_to_field(cell);
  }
}

void LocalMap::add_to_field(const Cell& cell) {
  static const std::vector<Run> runs = runs_around_a_voxel();
  const Cell inside = cell - field_corner_;
  if ((inside < reach).any() || (inside > Cell(side, side, height) + reach - run).any()) return;
  uint8_t* centre = &field_[offset_of(inside)];
  for (const Run& around : runs) {
    std::array<uint8_t, run> codes;  // A copy, which the compiler knows to alias nothing.
    std::memcpy(codes.data(), centre + around.offset, run);
    for (int i = 0; i < run; ++i) codes[i] = std::min(codes[i], around.codes[i]);
    std::memcpy(centre + around.offset, codes.data(), run);
  }
}

Clearance LocalMap::at(const Vector3d& position_world) const {
  const double metres_per_code = voxel_m_ / codes_per_voxel;
  const Eigen::Array3d place =
      position_world.array() / voxel_m_ - 0.5 - field_corner_.cast<double>();
  if (!((place >= 0).all() && (place < Eigen::Array3d(side, side, height) - 1).all())) {
    return {far_code * metres_per_code};
  }
  const Cell low = place.cast<int>();
  const Eigen::Array3d share = place - low.cast<double>();
  const uint8_t* corner = &field_[offset_of(low)];
  const auto face = [&](const uint8_t* first) {
    return Eigen::Array4d(first[0], first[1], first[height], first[height + 1]);
  };
  const Eigen::Array4d near = face(corner);
  const Eigen::Array4d along_x = face(corner + side * height) - near;
  const Eigen::Array4d square = near + share.x() * along_x;
  const Eigen::Array2d along_y = square.tail<2>() - square.head<2>();
  const Eigen::Array2d line = square.head<2>() + share.y() * along_y;
  const auto mix_z = [&](const Eigen::Array2d& ends) {
    return ends[0] + share.z() * (ends[1] - ends[0]);
  };
  const Vector3d slope(mix_z((1 - share.y()) * along_x.head<2>() + share.y() * along_x.tail<2>()),
                       mix_z(along_y), line[1] - line[0]);
  return {mix_z(line) * metres_per_code, slope / codes_per_voxel};
}

}  // namespace eyas::quadrotor
