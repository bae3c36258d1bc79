#include "eyas/robots/quadrotor/plant.h"

namespace eyas::quadrotor {

Eigen::Vector4d SimulatedPlant::advance(const So3Command& command) {
  if (plan_.residual_world && ticks_++ % plan_.ticks_per_frame() == 0) {
    residual_world_ = plan_.residual_world(state_);
  }
  Eigen::Vector4d rotors_rpm = controller_.rotor_speeds_rpm(command, odometry_of(state_));
  plan_.dynamics->advance({state_.data(), size_t(state_.size())}, {rotors_rpm.data(), 4}, tick_s_);
  state_.velocity() += tick_s_ * residual_world_;
  return rotors_rpm;
}

void SimulatedPlant::capture(const Isometry3d& world_from_body, Random& random, DepthFrame& frame) {
  plan_.camera.capture(*plan_.site.scene, world_from_body, random, frame.image);
  frame.camera = plan_.camera.intrinsics();
  frame.world_from_optical = world_from_body * plan_.camera.body_from_optical();
}

}  // namespace eyas::quadrotor
