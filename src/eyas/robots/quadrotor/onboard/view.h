#pragma once

#include <vector>

#include "eyas/core/array.h"
#include "eyas/robots/quadrotor/onboard/sensors.h"

namespace eyas::quadrotor {

/// The policy's picture of the half of the world that is toward the goal.
///
/// A direction (x, y, z) of unit length, x toward the goal, falls in column (1 - y) / 2 and row
/// (1 - z) / 2 of the picture. A cell holds 0 for unknown, 1 for nothing within `far_m`, and up to
/// 255 for the nearest thing in it. Any camera is reprojected to this picture, so the network
/// never sees its lens or the body's tilt. What has left the camera's view is remembered until it
/// is behind the robot.
class View {
 public:
  static constexpr float far_m = 14;

  View(int width, int height);

  /// Draws `frame`, and what is remembered, as seen from `world_from_course`.
  void update(const DepthFrame& frame, const Isometry3d& world_from_course);

  /// uint8[1, height, width]
  const Array& picture() const { return picture_; }

  /// The distance to the nearest point that is in the picture, or `far_m`.
  double clearance(const Vector3d& position_world) const;

  /// The range in metres that a cell's value stands for, and 0 for unknown.
  static float range_of(uint8_t value);

 private:
  /// Points in the course frame, as columns that vectorise.
  struct Points {
    std::vector<float> x, y, z;
    std::vector<float> range2;  ///< Squared, or one of the marks for no surface.
    std::vector<int> cell;

    void resize(size_t count);
  };

  void aim_rays(const Camera& camera);
  void place_pixels(const DepthFrame& frame, const Eigen::Isometry3f& course_from_optical);
  void place_memory(const Eigen::Isometry3f& course_from_previous);
  void assign_cells(Points& points) const;

  int width_;
  int height_;
  Array picture_;

  Camera camera_;
  std::vector<float> ray_x_, ray_y_;
  std::vector<int> ray_pixel_;  ///< Empty unless the camera is so coarse that rays share pixels.

  Points pixels_;
  Points memory_;  ///< At most one for each cell.
  Isometry3d world_from_previous_ = Isometry3d::Identity();
};

}  // namespace eyas::quadrotor
