#pragma once

#include "eyas/robots/quadrotor/plant.h"

namespace eyas::quadrotor {

/// The throttle at which AirSim's own quadrotor hovers: 1 kg, on four rotors of 4.18 N.
inline constexpr double airsim_hover_throttle = 0.587;

/// Where AirSim's origin is: the vehicle's resting place below the start of the route, or the start
/// itself if there is nothing to rest on.
Vector3d airsim_origin(const FlightPlan& plan);

/// A quadrotor that takes the orders of AirSim's autopilot, and stops at what it touches instead of
/// ending there. All is in Eyas' frames.
class Multirotor {
 public:
  /// What to do with the heading: hold `yaw_rad`, or else turn at the rate.
  struct Heading {
    std::optional<double> yaw_rad;
    double rate_radps = 0;
    bool from_track = false;  ///< The angle is from the direction of travel.
  };

  struct Contact {
    double time_s;
    Vector3d position_world;
    Vector3d normal_world;
  };

  explicit Multirotor(FlightPlan plan);

  const FlightPlan& plan() const { return plan_; }
  const State& state() const { return plant_.state(); }
  const Vector3d& acceleration_world() const { return acceleration_world_; }
  const Vector3d& angular_acceleration_body() const { return angular_acceleration_body_; }
  double time_s() const { return time_s_; }
  bool is_landed() const;

  /// Puts it somewhere, at rest, where it stays until it has an order.
  void place(const Vector3d& position_world, const Quaterniond& world_from_body);

  // An order is for one tick. Without one it stops, and hovers.
  void tick();
  void fly_at(const Vector3d& velocity_world, const Heading& heading);
  void fly_to(const Vector3d& position_world, double speed_mps, const Heading& heading);
  void fly_rates(const Vector3d& rates_body, double thrust_over_weight);

  bool armed = true;
  std::optional<Contact> contact;  ///< The latest, other than a gentle landing.

 private:
  void advance(So3Command command);

  FlightPlan plan_;
  SimulatedPlant plant_;
  Controller controller_;
  Setpoint reference_;
  bool resting_ = true;
  double time_s_ = 0;
  Vector3d acceleration_world_ = Vector3d::Zero();
  Vector3d angular_acceleration_body_ = Vector3d::Zero();
};

}  // namespace eyas::quadrotor
