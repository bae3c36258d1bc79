#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "eyas/robots/quadrotor/onboard/course.h"

namespace eyas::quadrotor {

/// A position for each time from 0, in seconds.
using Path = std::function<Vector3d(double)>;

/// The path along `trajectory`, which coasts on past its end.
Path path_along(BSpline trajectory);

/// What the numbers of an action mean. Trajectories are in the course frame, and begin with
/// `Course::start`. A heading is in radians to the left of the goal.
class Encoding {
 public:
  /// The `spline` has so many spans, each this long times the course's time scale. The start fixes
  /// three control points, which leaves one free for each span.
  static constexpr int spans = 6;
  static constexpr double span_s = 0.25;
  using FreePoints = Eigen::Matrix<double, 3, spans>;

  static constexpr double widest_heading_rad = radians(70);

  static std::vector<std::string> names() { return {"manoeuvre", "spline", "spline-yaw"}; }

  /// The free control points of the `spline` that is nearest to `path`, by least squares.
  static FreePoints fit(const Course& course, const Path& path);

  /// `name` is one of `names`.
  explicit Encoding(const std::string& name);

  bool is_manoeuvre() const { return !spline_; }
  bool has_heading() const { return heading_; }
  int size() const;

  /// The action that heads for the goal at the profile's speed.
  std::vector<float> neutral() const;

  /// Throws InputError for an action of the wrong size.
  BSpline trajectory(const Course& course, const std::vector<float>& action) const;

  /// Unless the action has a heading of its own, the camera looks into the turn.
  double heading_rad(const BSpline& trajectory, const std::vector<float>& action) const;

  /// The action that comes nearest to `path`, and to `heading_rad` if there is one.
  std::vector<float> encode(const Course& course, const Path& path,
                            std::optional<double> heading_rad = std::nullopt) const;

 private:
  bool spline_;
  bool heading_;
};

}  // namespace eyas::quadrotor
