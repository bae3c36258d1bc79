#include "eyas/robots/quadrotor/visibility.h"

namespace eyas::quadrotor {

Visibility::Visibility(const Camera& camera, double rate_hz)
    : camera_(camera), images_per_second_(std::lround(rate_hz)) {}

void Visibility::watch(const Isometry3d& world_from_optical,
                       const std::optional<Vector3d>& landmark_world) {
  constexpr double own_size_m = 0.25;  // The robot was already there, and had no need to look.
  for (const Isometry3d& earlier : optical_from_world_) {
    const Vector3d here = earlier * world_from_optical.translation();
    if (here.squaredNorm() > own_size_m * own_size_m) count(here, path_);
  }
  optical_from_world_.push_back(world_from_optical.inverse());
  if (optical_from_world_.size() > images_per_second_) optical_from_world_.pop_front();
  if (landmark_world) count(optical_from_world_.back() * *landmark_world, landmarks_);
}

void Visibility::count(const Vector3d& point_optical, Tally& tally) const {
  ++tally.all;
  if (point_optical.z() <= 0) return;
  const Eigen::Array2d pixel = camera_.project(point_optical.hnormalized()).array() + 0.5;
  tally.seen += (pixel >= 0).all() && pixel.x() < camera_.width && pixel.y() < camera_.height;
}

void Visibility::add_figures(std::map<std::string, double>& figures) const {
  for (const auto& [name, tally] : {std::pair{path_figure, path_}, {landmark_figure, landmarks_}}) {
    if (tally.all > 0) figures[name] = double(tally.seen) / double(tally.all);
  }
}

}  // namespace eyas::quadrotor
