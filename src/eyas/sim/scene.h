#pragma once

#include <span>
#include <vector>

#include "eyas/core/camera.h"
#include "eyas/core/frames.h"

namespace eyas {

/// A cluster of points, laid out for vector instructions.
struct PointBatch {
  static constexpr int size = 48;
  using Values = Eigen::Array<float, size, 1>;

  Vector3d centre_world;
  double radius_m = 0;  ///< No point is further from the centre.
  Values x, y, z;       ///< From the centre, so that floats do at any distance from the origin.
  Values clearance_m;   ///< Set by `Scene::measure`.
};

/// Closed outlines in the horizontal plane.
using Outlines = std::vector<std::vector<Eigen::Vector2d>>;

/// Solid things that do not move. Clearance is the distance to the nearest of them, and 0 or less
/// inside one. A query may answer `limit_m` for anything further away.
class Scene {
 public:
  virtual ~Scene() = default;

  /// Writes the depth of each pixel along the optical axis, or +Inf beyond `range_m`. The camera
  /// is at least 8 pixels wide, and its distortion is ignored.
  virtual void render(const Camera& camera, const Isometry3d& world_from_optical, double range_m,
                      std::span<float> depth_m) const = 0;

  /// Exact. Its cost may grow quickly with `limit_m`.
  virtual double clearance(const Vector3d& position_world, double limit_m) const = 0;

  /// Quick, and never more than the clearance.
  virtual double clearance_bound(const Vector3d& position_world, double limit_m) const = 0;

  /// Finds the clearance of each point quickly, and as exactly as the scene's resolution allows:
  /// for planners. Batches that lie near each other are best measured together.
  virtual void measure(std::span<PointBatch> batches, double limit_m) const = 0;

  /// What stands at `height_m`, for drawing.
  virtual Outlines section(double height_m) const = 0;

  /// Whether a sphere touches anything on its straight way between two points, to 0.1 mm.
  bool sweep_hits(const Vector3d& from_world, const Vector3d& to_world, double radius_m) const;
};

}  // namespace eyas
