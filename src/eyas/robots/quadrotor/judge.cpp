#include "eyas/robots/quadrotor/judge.h"

#include <algorithm>

namespace eyas::quadrotor {

Judge::Judge(const Site& site, const Rules& rules)
    : site_(site), rules_(rules), latest_{0, site.route.start_world}, last_moved_(latest_) {
  watch(0, site.route.start_world);
}

void Judge::watch(double time_s, const Vector3d& position_world) {
  if (!position_world.allFinite()) return end(Status::failed, "out_of_bounds");
  const Route& route = site_.route;
  const Vector3d previous_world = latest_.position_world;
  latest_ = {time_s, position_world};
  if (hits(previous_world, position_world)) return end(Status::failed, "collision");
  if (!site_.bounds.contains(position_world)) return end(Status::failed, "out_of_bounds");

  if (!arrival_) {
    const Vector3d way = route.goal_world - route.start_world;
    const double along_m2 = (position_world - route.start_world).dot(way);
    if (!first_quarter_ && along_m2 >= 0.25 * way.squaredNorm()) first_quarter_ = latest_;
    if (!third_quarter_ && along_m2 >= 0.75 * way.squaredNorm()) third_quarter_ = latest_;
    if ((route.goal_world - position_world).norm() <= rules_.arrival_radius_m) arrival_ = latest_;
  }
  if (arrival_) {
    if (time_s >= arrival_->time_s + rules_.hover_s) end(Status::succeeded, "success");
    return;
  }

  constexpr double standstill_m = 0.5;
  if ((position_world - last_moved_.position_world).norm() > standstill_m) last_moved_ = latest_;
  if (time_s - last_moved_.time_s > 4 + 3 / rules_.speed_mps) return end(Status::failed, "no_path");
  if (time_s >= 2 * route.distance_m() / rules_.speed_mps + 5) end(Status::timed_out, "timeout");
}

/// One look at the scene vouches for many steps, while they stay in the ball that it found free.
bool Judge::hits(const Vector3d& from_world, const Vector3d& to_world) {
  constexpr double widest_m = 1;
  constexpr double margin_m = 0.01;
  const auto is_free = [&](const Vector3d& point_world) {
    return (point_world - free_centre_world_).norm() < free_radius_m_;
  };
  if (is_free(from_world) && is_free(to_world)) return false;
  const double radius_m = rules_.robot_radius_m;
  free_centre_world_ = to_world;
  free_radius_m_ =
      site_.scene->clearance_bound(to_world, radius_m + widest_m) - radius_m - margin_m;
  return site_.scene->sweep_hits(from_world, to_world, radius_m);
}

void Judge::end(Status status, const std::string& name) {
  outcome_ = {status, name};
  if (!arrival_) return;
  const auto note_speed = [&](const std::string& figure, const Fix& from, const Fix& to) {
    if (to.time_s <= from.time_s) return;
    outcome_.figures[figure] =
        (to.position_world - from.position_world).norm() / (to.time_s - from.time_s);
  };
  note_speed("mean_speed_mps", {0, site_.route.start_world}, *arrival_);
  note_speed("cruise_speed_mps", first_quarter_.value_or(*arrival_),
             third_quarter_.value_or(*arrival_));
}

}  // namespace eyas::quadrotor
