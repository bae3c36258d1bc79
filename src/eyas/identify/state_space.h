#pragma once

#include <string>
#include <vector>

#include "eyas/core/frames.h"
#include "eyas/identify/matrix.h"

namespace eyas {

/// The state of a rigid body, as logs give it and as identified equations advance it.
struct BodyState {
  static constexpr Index size = 13;
  using Vector = Eigen::Matrix<double, size, 1>;

  Vector3d position_world = Vector3d::Zero();
  Quaterniond world_from_body = Quaterniond::Identity();
  Vector3d velocity_body = Vector3d::Zero();
  Vector3d rates_body = Vector3d::Zero();

  static BodyState from(const double* values) {
    return {Vector3d(values), Quaterniond(values + 3), Vector3d(values + 7), Vector3d(values + 10)};
  }

  Vector3d velocity_world() const { return world_from_body * velocity_body; }

  Vector vector() const {
    Vector values;
    values.head<3>() = position_world;
    values.segment<4>(3) = world_from_body.coeffs();
    values.segment<3>(7) = velocity_body;
    values.tail<3>() = rates_body;
    return values;
  }
};

/// The axis of `rotation` times its angle, which is at most pi.
Vector3d rotation_vector(const Quaterniond& rotation);
Quaterniond rotation_from_vector(const Vector3d& vector);

/// What a model predicts: a rigid body, or else any named numbers.
///
/// The difference of two states has one value for each degree of freedom. A body has twelve:
/// position, attitude as a rotation vector, velocity and rates.
class StateSpace {
 public:
  /// Neighbouring degrees of freedom that share a unit and are scored together.
  struct Group {
    std::string name;
    std::string unit;
    Index first;
    Index size;

    std::string name_of(Index freedom) const;
  };

  StateSpace() = default;

  /// A rigid body if `names` is empty.
  explicit StateSpace(std::vector<std::string> names) : names_(std::move(names)) {}

  const std::vector<std::string>& names() const { return names_; }
  bool is_body() const { return names_.empty(); }
  Index size() const { return is_body() ? BodyState::size : Index(names_.size()); }
  Index freedoms() const { return is_body() ? 12 : size(); }
  std::vector<Group> groups() const;
  Group everything() const { return {"states", "", 0, freedoms()}; }

  /// Those that a model is judged by: of a body only position, where every other error ends up.
  std::vector<Group> judged_groups() const {
    return is_body() ? std::vector{groups()[0]} : groups();
  }

  /// `to` less `from`. A body's position differs along the world's axes.
  VectorXd error(const VectorView& from, const VectorView& to) const;

  /// The same along the axes of `from`, so that it does not depend on the heading.
  VectorXd offset(const VectorView& from, const VectorView& to) const;

  /// The inverse of `offset`.
  VectorXd shifted(const VectorView& state, const VectorView& offset) const;

  /// What motion can depend on. For a body: two for heading, then tilt, velocity and rates.
  VectorXd features(const VectorView& state) const;

 private:
  std::vector<std::string> names_;
};

}  // namespace eyas
