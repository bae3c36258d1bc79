#pragma once

#include <nlohmann/json.hpp>

#include "eyas/core/error.h"
#include "eyas/core/frames.h"
#include "eyas/io/json.h"

// AirSim's world is north, east, down, and its body is forward, right, down. Both are ours turned
// half round about x.

namespace eyas::quadrotor::ned {

/// To or from NED.
inline Vector3d flip(const Vector3d& vector) { return {vector.x(), -vector.y(), -vector.z()}; }

/// Throws InputError unless it is a number of a size that a flight could have.
inline double number(const Json& value) {
  if (value.is_number() && std::abs(value.get<double>()) < 1e7) return value;
  throw InputError("expected a finite number");
}

inline Json of(const Vector3d& vector) {
  return {{"x_val", vector.x()}, {"y_val", -vector.y()}, {"z_val", -vector.z()}};
}

inline Json of(const Quaterniond& rotation) {
  Json json = of(Vector3d(rotation.vec()));
  json["w_val"] = rotation.w();
  return json;
}

inline Json pose_of(const Vector3d& position, const Quaterniond& rotation) {
  return {{"position", of(position)}, {"orientation", of(rotation)}};
}

inline Vector3d vector(const Json& json) {
  return flip({number(json.at("x_val")), number(json.at("y_val")), number(json.at("z_val"))});
}

inline Quaterniond rotation(const Json& json) {
  Quaterniond turn(number(json.at("w_val")), 0, 0, 0);
  turn.vec() = vector(json);
  if (turn.norm() < 1e-6) throw InputError("a quaternion is all zero");
  return turn.normalized();
}

}  // namespace eyas::quadrotor::ned
