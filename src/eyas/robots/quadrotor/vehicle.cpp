#include "eyas/robots/quadrotor/vehicle.h"

#include "eyas/sim/solid_scene.h"

namespace eyas::quadrotor {
namespace {

/// Another simulator tells of collisions itself, and more exactly than the map of it would.
Site site_to_judge(const FlightPlan& plan) {
  constexpr double no_ground_m = -1e9;
  Site site = plan.site;
  if (plan.remote_plant)
    site.scene = std::make_shared<SolidScene>(std::vector<Solid>(), no_ground_m);
  return site;
}

}  // namespace

Vehicle::Vehicle(FlightPlan plan, Random random)
    : plan_(std::move(plan)),
      random_(random),
      tick_s_(plan_.tick_s()),
      plant_(plan_.remote_plant ? plan_.remote_plant(plan_)
                                : std::make_unique<SimulatedPlant>(plan_)),
      state_(plant_->state()),
      controller_(plan_.believed_airframe, plan_.gains),
      judged_site_(site_to_judge(plan_)),
      judge_(judged_site_, plan_.rules),
      visibility_(plan_.camera.intrinsics(), plan_.camera.rate_hz) {
  const auto latency_ticks = size_t(std::ceil(plan_.camera.latency_s / tick_s_ - 1e-6));
  recent_.assign(latency_ticks + 1, moment());
  frame_.camera = plan_.camera.intrinsics();
  take_verdict();
}

Vehicle::Moment Vehicle::moment() const {
  Moment now{odometry_of(state_, to_nanoseconds(time_s())), state_.position()};
  now.odometry.position_world += flown_m_ * plan_.drift_per_m;
  return now;
}

Eigen::Vector4d Vehicle::fly(const Setpoint& setpoint) {
  return fly(controller_.track(setpoint, odometry(), tick_s_));
}

Eigen::Vector4d Vehicle::fly(const So3Command& command) {
  Eigen::Vector4d rotors_rpm = plant_->advance(command);
  state_ = plant_->state();

  ++ticks_;
  flown_m_ += (state_.position() - recent_.back().true_position_world).norm();
  recent_.push_back(moment());
  recent_.pop_front();
  judge_.watch(time_s(), state_.position());
  take_verdict();
  return rotors_rpm;
}

void Vehicle::take_verdict() {
  const bool collided = plant_->has_collided();
  if (!collided && judge_.outcome().status == Status::running) return;
  outcome_ = collided ? Outcome{Status::failed, "collision"} : judge_.outcome();
  visibility_.add_figures(outcome_.figures);
  plant_.reset();  // Another flight may be waiting for it.
}

void Vehicle::note_view() {
  visibility_.watch(odometry_of(state_).pose() * plan_.camera.body_from_optical(),
                    plan_.landmarks.next(state_.position(), plan_.site.route.goal_world));
}

void Vehicle::look() {
  const Moment& taken = recent_.front();
  plant_->capture(make_pose(taken.odometry.pose().linear(), taken.true_position_world), random_,
                  frame_);
  frame_.stamp = taken.odometry.stamp;
  frame_.world_from_optical.translation() +=
      taken.odometry.position_world - taken.true_position_world;
}

}  // namespace eyas::quadrotor
