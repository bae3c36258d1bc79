#pragma once

#include <vector>

#include "eyas/robots/duckiebot/town/town.h"

namespace eyas::duckiebot {

/// The middle of the right-hand lane, from where it enters a tile. At an intersection it goes
/// straight on, or else right. It either comes round to repeat itself, or ends where the road does.
class Route {
 public:
  struct Leg {
    Pose start;
    double start_m = 0;
    double length_m = 0;
    double turn_rad = 0;
    bool intersection = false;
  };

  /// `tile` must have an exit behind `heading`.
  Route(const Town& town, Tile tile, Side heading);

  /// Infinite if it comes round.
  double length_m() const;

  /// Once round, or 0 if it ends.
  double lap_m() const { return lap_m_; }

  /// Whether it goes round to the left, which takes the outer lane.
  bool is_outer() const { return lap_turn_rad_ > 0; }

  /// The first and last legs go on beyond the route's ends.
  Leg leg_at(double along_m) const;
  Pose centre_at(double along_m) const;

  /// How far along it `point_m` is, given a guess within some centimetres.
  double locate(const Vector2d& point_m, double guess_m) const;

  LanePose lane_pose(const Pose& robot, double along_m) const;

 private:
  std::vector<Leg> legs_;
  double end_m_ = 0;
  double lap_m_ = 0;
  double lap_turn_rad_ = 0;
};

}  // namespace eyas::duckiebot
