#pragma once

#include <optional>

#include "eyas/robots/quadrotor/worlds/site.h"
#include "eyas/sim/episode.h"

namespace eyas::quadrotor {

/// Watches the true path of a flight, and says when and how it has ended.
class Judge {
 public:
  struct Rules {
    double speed_mps = 0;
    double robot_radius_m = 0;
    double arrival_radius_m = 1;
    double hover_s = 0;  ///< How long the flight goes on after it has arrived.
  };

  static std::vector<std::string> outcome_names() {
    return {"success", "collision", "out_of_bounds", "timeout", "no_path"};
  }
  static std::vector<std::string> figure_names() { return {"mean_speed_mps", "cruise_speed_mps"}; }

  /// `site` must outlive the judge.
  Judge(const Site& site, const Rules& rules);

  void watch(double time_s, const Vector3d& position_world);

  const Outcome& outcome() const { return outcome_; }

 private:
  struct Fix {
    double time_s;
    Vector3d position_world;
  };

  bool hits(const Vector3d& from_world, const Vector3d& to_world);
  void end(Status status, const std::string& name);

  const Site& site_;
  Rules rules_;
  Outcome outcome_;
  Fix latest_;
  Fix last_moved_;
  Vector3d free_centre_world_ =
      Vector3d::Zero();  ///< Of a ball in which the robot touches nothing.
  double free_radius_m_ = 0;
  std::optional<Fix> first_quarter_;
  std::optional<Fix> third_quarter_;
  std::optional<Fix> arrival_;
};

}  // namespace eyas::quadrotor
