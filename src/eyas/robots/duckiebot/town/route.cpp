#include "eyas/robots/duckiebot/town/route.h"

#include <algorithm>
#include <limits>
#include <numbers>

namespace eyas::duckiebot {
namespace {

constexpr double quarter_rad = std::numbers::pi / 2;

/// In left turns.
int choose_turn(Exits exits, Side heading) {
  if ((exits & exit_to(heading)) != 0) return 0;
  return (exits & exit_to(turned(heading, -1))) != 0 ? -1 : 1;
}

}  // namespace

Route::Route(const Town& town, Tile tile, Side heading) {
  const double half_m = town.tile_m() / 2;
  double yaw_rad = quarter_rad * int(heading);
  std::vector<int> leg_of_entry(size_t(4) * town.columns() * town.rows(), -1);
  while ((town.exits(tile) & exit_to(turned(heading, 2))) != 0) {
    int& leg = leg_of_entry[4 * (tile.row * town.columns() + tile.column) + heading];
    if (leg >= 0) {
      lap_m_ = end_m_ - legs_[leg].start_m;
      lap_turn_rad_ = yaw_rad - legs_[leg].start.yaw_rad;
      return;
    }
    leg = int(legs_.size());
    const int turn = choose_turn(town.exits(tile), heading);
    const Vector2d start_m =
        Pose{town.centre_of(tile), yaw_rad} * Vector2d(-half_m, -town.lane_offset_m());
    const double length_m =
        turn == 0 ? town.tile_m() : quarter_rad * (half_m + turn * town.lane_offset_m());
    legs_.push_back({{start_m, yaw_rad},
                     end_m_,
                     length_m,
                     turn * quarter_rad,
                     is_intersection(town.exits(tile))});
    end_m_ += length_m;
    yaw_rad += turn * quarter_rad;
    heading = turned(heading, turn);
    tile = tile.beside(heading);
  }
}

double Route::length_m() const {
  return lap_m_ > 0 ? std::numeric_limits<double>::infinity() : end_m_;
}

Route::Leg Route::leg_at(double along_m) const {
  const double laps = lap_m_ > 0 ? std::max(0.0, std::ceil((along_m - end_m_) / lap_m_)) : 0;
  const auto next = std::ranges::upper_bound(legs_.begin() + 1, legs_.end(),
                                             along_m - laps * lap_m_, {}, &Leg::start_m);
  Leg leg = *(next - 1);
  leg.start_m += laps * lap_m_;
  leg.start.yaw_rad += laps * lap_turn_rad_;
  return leg;
}

Pose Route::centre_at(double along_m) const {
  const Leg leg = leg_at(along_m);
  const double into_m = along_m - leg.start_m;
  return leg.start.after_arc(into_m, leg.turn_rad * into_m / leg.length_m);
}

double Route::locate(const Vector2d& point_m, double guess_m) const {
  // Newton's method, kept from leaping where the point is near the middle of a curve's circle.
  constexpr int iterations = 3;
  constexpr double least_stretch = 0.3;
  double along_m = guess_m;
  for (int i = 0; i < iterations; ++i) {
    const Leg leg = leg_at(along_m);
    const Vector2d offset_m = centre_at(along_m).local(point_m);
    along_m +=
        offset_m.x() / std::max(1 - offset_m.y() * leg.turn_rad / leg.length_m, least_stretch);
  }
  return along_m;
}

LanePose Route::lane_pose(const Pose& robot, double along_m) const {
  const Pose here = centre_at(along_m);
  const double next_rad = centre_at(along_m + LanePose::stretch_m).yaw_rad;
  const double last_rad = centre_at(along_m + 2 * LanePose::stretch_m).yaw_rad;
  return {here.local(robot.position_m).y(),
          std::remainder(robot.yaw_rad - here.yaw_rad, 4 * quarter_rad),
          {next_rad - here.yaw_rad, last_rad - next_rad}};
}

}  // namespace eyas::duckiebot
