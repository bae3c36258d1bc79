#include "eyas/identify/state_space.h"

namespace eyas {

Vector3d rotation_vector(const Quaterniond& rotation) {
  const Eigen::AngleAxisd turn(rotation);
  return turn.angle() * turn.axis();
}

Quaterniond rotation_from_vector(const Vector3d& vector) {
  return Quaterniond(Eigen::AngleAxisd(vector.norm(), vector.normalized()));
}

std::string StateSpace::Group::name_of(Index freedom) const {
  return size == 1 ? name : name + ' ' + "xyz"[freedom - first];
}

std::vector<StateSpace::Group> StateSpace::groups() const {
  if (is_body()) {
    return {{"position", "m", 0, 3},
            {"attitude", "rad", 3, 3},
            {"velocity", "mps", 6, 3},
            {"rates", "radps", 9, 3}};
  }
  std::vector<Group> groups;
  groups.reserve(names_.size());
  for (const std::string& name : names_) groups.push_back({name, "", Index(groups.size()), 1});
  return groups;
}

VectorXd StateSpace::error(const VectorView& from, const VectorView& to) const {
  if (!is_body()) return to - from;
  const BodyState a = BodyState::from(from.data());
  const BodyState b = BodyState::from(to.data());
  VectorXd result(freedoms());
  result << b.position_world - a.position_world,
      rotation_vector(a.world_from_body.conjugate() * b.world_from_body),
      b.velocity_body - a.velocity_body, b.rates_body - a.rates_body;
  return result;
}

VectorXd StateSpace::offset(const VectorView& from, const VectorView& to) const {
  VectorXd result = error(from, to);
  if (is_body()) {
    result.head<3>() = BodyState::from(from.data()).world_from_body.conjugate() * result.head<3>();
  }
  return result;
}

VectorXd StateSpace::shifted(const VectorView& state, const VectorView& offset) const {
  if (!is_body()) return state + offset;
  BodyState body = BodyState::from(state.data());
  body.position_world += body.world_from_body * offset.head<3>();
  body.world_from_body *= rotation_from_vector(offset.segment<3>(3));
  body.velocity_body += offset.segment<3>(6);
  body.rates_body += offset.tail<3>();
  return body.vector();
}

VectorXd StateSpace::features(const VectorView& state) const {
  if (!is_body()) return state;
  const BodyState body = BodyState::from(state.data());
  const Vector3d up_body = body.world_from_body.conjugate() * Vector3d::UnitZ();
  const Vector3d forward_world = body.world_from_body * Vector3d::UnitX();
  VectorXd result(10);
  result << forward_world.head<2>(), up_body.head<2>(), body.velocity_body, body.rates_body;
  return result;
}

}  // namespace eyas
