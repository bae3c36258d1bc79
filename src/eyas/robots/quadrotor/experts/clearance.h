#pragma once

#include "eyas/sim/scene.h"

namespace eyas::quadrotor {

/// The distance to the nearest obstacle, and its gradient.
struct Clearance {
  double distance_m = 0;
  Vector3d gradient = Vector3d::Zero();
};

/// What a planner knows of the obstacles. Distances may level off at about a metre.
class ClearanceField {
 public:
  virtual ~ClearanceField() = default;
  virtual Clearance at(const Vector3d& position_world) const = 0;
};

/// The true map.
class SceneField final : public ClearanceField {
 public:
  /// `drift_m` is how far odometry is from the truth. `scene` must outlive the field.
  SceneField(const Scene& scene, const Vector3d& drift_m);

  Clearance at(const Vector3d& position_world) const override;

 private:
  const Scene& scene_;
  Vector3d drift_m_;
};

/// A field, and the walls of the box that the robot must stay in.
struct Surroundings {
  const ClearanceField& field;
  AlignedBox3d bounds;

  Clearance at(const Vector3d& position_world) const;

  /// Whether the straight way keeps `clearance_m` from everything.
  bool is_clear(const Vector3d& from_world, const Vector3d& to_world, double clearance_m) const;
};

}  // namespace eyas::quadrotor
