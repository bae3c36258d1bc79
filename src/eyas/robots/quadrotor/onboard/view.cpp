#include "eyas/robots/quadrotor/onboard/view.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace eyas::quadrotor {
namespace {

// Squared ranges that stand for no surface, in the order in which they give way to each other.
// They are so large that adding a real one leaves them as they are.
constexpr float nothing_there = 1e20F;
constexpr float no_reading = 2e20F;
constexpr float out_of_view = 3e20F;

constexpr float too_near_m = 0.2F;  ///< Where a reading of -Inf is put.
constexpr float blind_m = 0.6F;     ///< Within this, no reading does not erase what was seen.

/// A squared range above a point's index. Positive floats order as their bits do, so the least
/// key in a cell names its nearest point.
uint64_t make_key(float range2, uint32_t index) {
  uint32_t bits = 0;
  std::memcpy(&bits, &range2, sizeof bits);
  return uint64_t{bits} << 32U | index;
}

float range2_of(uint64_t key) {
  const auto bits = uint32_t(key >> 32U);
  float range2 = 0;
  std::memcpy(&range2, &bits, sizeof bits);
  return range2;
}

std::vector<uint64_t> nearest_in_cells(const std::vector<float>& range2,
                                       const std::vector<int>& cell, int cell_count) {
  // The extra cell takes what is behind.
  std::vector<uint64_t> keys(cell_count + 1, make_key(out_of_view, 0));
  for (uint32_t i = 0; i < cell.size(); ++i) {
    keys[cell[i]] = std::min(keys[cell[i]], make_key(range2[i], i));
  }
  return keys;
}

constexpr float knee_m = 4;  ///< Most of a byte is spent on what is nearer than this.

uint8_t encode(float range2) {
  const float range_m = std::min(std::sqrt(range2), View::far_m);
  const float nearness = (1 - range_m / View::far_m) * knee_m / (knee_m + range_m);
  return range2 > nothing_there ? 0 : uint8_t(1.5F + 254 * nearness);
}

}  // namespace

void View::Points::resize(size_t count) {
  for (auto* column : {&x, &y, &z, &range2}) column->resize(count);
  cell.resize(count);
}

View::View(int width, int height)
    : width_(width), height_(height), picture_(Dtype::uint8, {1, height, width}) {}

float View::range_of(uint8_t value) {
  const float nearness = float(value - 1) / 254;
  return value == 0 ? 0 : knee_m * (1 - nearness) / (nearness + knee_m / far_m);
}

double View::clearance(const Vector3d& position_world) const {
  const Eigen::Vector3f at = (world_from_previous_.inverse() * position_world).cast<float>();
  float nearest2 = far_m * far_m;
  for (size_t i = 0; i < memory_.x.size(); ++i) {
    const Eigen::Vector3f point(memory_.x[i], memory_.y[i], memory_.z[i]);
    nearest2 = std::min(nearest2, (point - at).squaredNorm());
  }
  return std::sqrt(nearest2);
}

void View::aim_rays(const Camera& camera) {
  // A cell that no ray fell in would look unknown.
  const int across = int(std::ceil(0.6 * width_ / camera.fx));
  const int down = int(std::ceil(0.6 * height_ / camera.fy));
  camera_ = camera;
  ray_x_.clear();
  ray_y_.clear();
  ray_pixel_.clear();
  for (int y = 0; y < camera.height * down; ++y) {
    for (int x = 0; x < camera.width * across; ++x) {
      const Eigen::Vector2d ray =
          camera.unproject({(x + 0.5) / across - 0.5, (y + 0.5) / down - 0.5});
      ray_x_.push_back(float(ray.x()));
      ray_y_.push_back(float(ray.y()));
      if (across * down > 1) ray_pixel_.push_back(y / down * camera.width + x / across);
    }
  }
}

void View::place_pixels(const DepthFrame& frame, const Eigen::Isometry3f& course_from_optical) {
  const size_t count = ray_x_.size();
  pixels_.resize(count);
  float* range2 = pixels_.range2.data();
  if (ray_pixel_.empty()) std::copy_n(frame.image.metres.begin(), count, range2);
  for (size_t i = 0; i < ray_pixel_.size(); ++i) range2[i] = frame.image.metres[ray_pixel_[i]];
  if (frame.along_ray) {
    for (size_t i = 0; i < count; ++i) {
      range2[i] /= std::sqrt(1 + ray_x_[i] * ray_x_[i] + ray_y_[i] * ray_y_[i]);
    }
  }

  const Eigen::Matrix<float, 3, 4> m = course_from_optical.affine();
  const float* ray_x = ray_x_.data();
  const float* ray_y = ray_y_.data();
  float* x = pixels_.x.data();
  float* y = pixels_.y.data();
  float* z = pixels_.z.data();
#pragma omp simd
  for (size_t i = 0; i < count; ++i) {
    const float reading =
        range2[i] == -std::numeric_limits<float>::infinity() ? too_near_m : range2[i];
    const float bounded = reading < far_m ? reading : far_m;
    const float depth = reading > 0 ? bounded : far_m;
    x[i] = depth * (m(0, 0) * ray_x[i] + m(0, 1) * ray_y[i] + m(0, 2)) + m(0, 3);
    y[i] = depth * (m(1, 0) * ray_x[i] + m(1, 1) * ray_y[i] + m(1, 2)) + m(1, 3);
    z[i] = depth * (m(2, 0) * ray_x[i] + m(2, 1) * ray_y[i] + m(2, 2)) + m(2, 3);
    const float mark = reading > 0 ? nothing_there : no_reading;
    range2[i] = depth < far_m ? 0 : mark;
  }
}

void View::place_memory(const Eigen::Isometry3f& course_from_previous) {
  for (size_t i = 0; i < memory_.x.size(); ++i) {
    const Eigen::Vector3f point =
        course_from_previous * Eigen::Vector3f(memory_.x[i], memory_.y[i], memory_.z[i]);
    memory_.x[i] = point.x();
    memory_.y[i] = point.y();
    memory_.z[i] = point.z();
    memory_.range2[i] = 0;
  }
}

void View::assign_cells(Points& points) const {
  // Just under a half, so that the edge of the picture falls inside its last cell.
  const float half_width = 0.49999F * float(width_);
  const float half_height = 0.49999F * float(height_);
  const auto width = float(width_);
  const int behind = width_ * height_;
  const size_t count = points.x.size();
  const float* x = points.x.data();
  const float* y = points.y.data();
  const float* z = points.z.data();
  float* range2 = points.range2.data();
  int* cell = points.cell.data();
#pragma omp simd
  for (size_t i = 0; i < count; ++i) {
    const float length2 = x[i] * x[i] + y[i] * y[i] + z[i] * z[i] + 1e-12F;
    const float inverse = 1 / std::sqrt(length2);
    const auto row = float(int((1 - z[i] * inverse) * half_height));
    const int ahead = int(row * width) + int((1 - y[i] * inverse) * half_width);
    cell[i] = x[i] > 0 ? ahead : behind;
    range2[i] += length2;
  }
}

void View::update(const DepthFrame& frame, const Isometry3d& world_from_course) {
  EYAS_ASSERT(int(frame.image.metres.size()) == frame.camera.pixel_count());
  if (!(frame.camera == camera_)) aim_rays(frame.camera);
  const Isometry3d course_from_world = world_from_course.inverse();
  place_pixels(frame, (course_from_world * frame.world_from_optical).cast<float>());
  place_memory((course_from_world * world_from_previous_).cast<float>());
  assign_cells(pixels_);
  assign_cells(memory_);

  const int cell_count = width_ * height_;
  const auto seen = nearest_in_cells(pixels_.range2, pixels_.cell, cell_count);
  const auto recalled = nearest_in_cells(memory_.range2, memory_.cell, cell_count);
  Points kept;
  kept.resize(cell_count);
  size_t kept_count = 0;
  auto* picture = picture_.data<uint8_t>();
  for (int cell = 0; cell < cell_count; ++cell) {
    const float now = range2_of(seen[cell]);
    const bool recall =
        now == out_of_view || (now == no_reading && range2_of(recalled[cell]) < blind_m * blind_m);
    const uint64_t key = recall ? recalled[cell] : seen[cell];
    picture[cell] = encode(range2_of(key));
    if (range2_of(key) >= nothing_there) continue;
    const Points& source = recall ? memory_ : pixels_;
    kept.x[kept_count] = source.x[uint32_t(key)];
    kept.y[kept_count] = source.y[uint32_t(key)];
    kept.z[kept_count++] = source.z[uint32_t(key)];
  }
  kept.resize(kept_count);
  memory_ = std::move(kept);
  world_from_previous_ = world_from_course;
}

}  // namespace eyas::quadrotor
