#include "eyas/robots/quadrotor/airsim/multirotor.h"

namespace eyas::quadrotor {
namespace {

constexpr double acceleration_mps2 = 5;
constexpr double fastest_turn_radps = 3;
constexpr double footing_m = 0.02;

Vector3d limited(const Vector3d& vector, double length) {
  return vector.norm() > length ? Vector3d(length * vector.normalized()) : vector;
}

/// Away from the nearest thing.
Vector3d normal_at(const Scene& scene, const Vector3d& position_world, double limit_m) {
  Vector3d slope;
  for (const int axis : {0, 1, 2}) {
    const Vector3d nudge = 0.01 * Vector3d::Unit(axis);
    slope[axis] = scene.clearance(position_world + nudge, limit_m) -
                  scene.clearance(position_world - nudge, limit_m);
  }
  return slope.normalized();
}

}  // namespace

Vector3d airsim_origin(const FlightPlan& plan) {
  const double radius_m = plan.rules.robot_radius_m;
  for (Vector3d place = plan.site.route.start_world; plan.site.bounds.contains(place);) {
    const double gap_m = plan.site.scene->clearance(place, 2 * radius_m) - radius_m;
    if (gap_m < footing_m) return place;
    place.z() -= gap_m - footing_m / 2;
  }
  return plan.site.route.start_world;
}

Multirotor::Multirotor(FlightPlan plan)
    : plan_(std::move(plan)), plant_(plan_), controller_(plan_.believed_airframe, plan_.gains) {}

bool Multirotor::is_landed() const {
  const Vector3d position = state().position();
  return plan_.site.scene->sweep_hits(position, position - 2 * footing_m * Vector3d::UnitZ(),
                                      plan_.rules.robot_radius_m);
}

void Multirotor::place(const Vector3d& position_world, const Quaterniond& world_from_body) {
  State placed = hovering(plan_.believed_airframe, position_world, 0);
  placed.orientation() = world_from_body;
  plant_.place(placed);
  controller_ = Controller(plan_.believed_airframe, plan_.gains);
  reference_ = {{position_world}, odometry_of(placed).yaw_rad()};
  acceleration_world_ = angular_acceleration_body_ = Vector3d::Zero();
  resting_ = true;
}

void Multirotor::tick() {
  if (resting_ && (armed || is_landed())) {
    time_s_ += plan_.tick_s();
  } else {
    fly_at(Vector3d::Zero(), {});
  }
}

void Multirotor::fly_at(const Vector3d& velocity_world, const Heading& heading) {
  constexpr double response_s = 0.15;
  constexpr double leash_m = 1;  // So that a wall does not leave the reference to run away.
  const double step_s = plan_.tick_s();
  Motion& motion = reference_.motion;
  motion.acceleration = limited((velocity_world - motion.velocity) / response_s, acceleration_mps2);
  motion.velocity += step_s * motion.acceleration;
  motion.position =
      state().position() +
      limited(motion.position + step_s * motion.velocity - state().position(), leash_m);

  double rate_radps = heading.rate_radps;
  if (heading.yaw_rad && (!heading.from_track || velocity_world.head<2>().norm() > 0.1)) {
    const double wanted_rad = *heading.yaw_rad + (heading.from_track ? azimuth(velocity_world) : 0);
    rate_radps = wrap_angle(wanted_rad - reference_.yaw_rad) / (2 * response_s);
  }
  reference_.yaw_rate_radps = std::clamp(rate_radps, -fastest_turn_radps, fastest_turn_radps);
  reference_.yaw_rad += step_s * reference_.yaw_rate_radps;
  advance(controller_.track(reference_, odometry_of(state()), step_s));
}

void Multirotor::fly_to(const Vector3d& position_world, double speed_mps, const Heading& heading) {
  constexpr double approach_s = 0.5;
  const Vector3d way = position_world - reference_.motion.position;
  const double braking_mps = std::sqrt(acceleration_mps2 * way.norm());
  fly_at(limited(way / approach_s, std::min(speed_mps, braking_mps)), heading);
}

void Multirotor::fly_rates(const Vector3d& rates_body, double thrust_over_weight) {
  const Airframe& airframe = plan_.believed_airframe;
  const Matrix3d attitude = state().orientation().toRotationMatrix();
  advance({thrust_over_weight * airframe.mass_kg * gravity_mps2 * attitude.col(2), attitude,
           rates_body, Vector3d::Zero(), plan_.gains.completed_for(airframe).kom});
  reference_ = {{state().position(), state().velocity()}, odometry_of(state()).yaw_rad()};
}

void Multirotor::advance(So3Command command) {
  constexpr double gentle_mps = 1.5;
  const State before = state();
  if (!armed) command.force_world.setZero();
  plant_.advance(command);
  resting_ = false;
  time_s_ += plan_.tick_s();

  const Scene& scene = *plan_.site.scene;
  const double radius_m = plan_.rules.robot_radius_m;
  if (scene.sweep_hits(before.position(), state().position(), radius_m)) {
    const Vector3d normal = normal_at(scene, before.position(), 2 * radius_m);
    if (normal.z() < 0.9 || state().velocity().norm() > gentle_mps) {
      contact = {time_s_, before.position(), normal};
    }
    State stopped = state();
    stopped.position() = before.position();
    stopped.velocity().setZero();
    plant_.place(stopped);
  }
  acceleration_world_ = (state().velocity() - before.velocity()) / plan_.tick_s();
  angular_acceleration_body_ = (state().rates() - before.rates()) / plan_.tick_s();
}

}  // namespace eyas::quadrotor
