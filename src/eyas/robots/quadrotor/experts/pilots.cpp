#include "eyas/robots/quadrotor/experts/pilots.h"

namespace eyas::quadrotor {

Pilot lattice_pilot(const LatticeOptions& options) {
  const auto join = [lattice = std::make_shared<Lattice>(options)](const Episode& episode) {
    return Decide([lattice, &flight = dynamic_cast<const Flight&>(episode)] {
      const Course& course = flight.navigator().course();
      Label label = lattice->plan(course, flight.world_from_course(), flight.plan().site,
                                  flight.plan().rules.robot_radius_m);
      const Encoding encoding = flight.plan().onboard.encoding();
      if (encoding.is_manoeuvre()) return label;
      return Label{encoding.encode(course, path_along(course.decode(label.action)))};
    });
  };
  return {join, /*observes=*/false};
}

void require_heading(const OnboardOptions& onboard) {
  if (onboard.encoding().has_heading()) return;
  throw InputError("the perception-aware expert needs onboard.action to be 'spline-yaw'");
}

Pilot kinodynamic_pilot(const KinodynamicOptions& options,
                        const std::optional<PerceptionOptions>& perception) {
  const auto join = [options, perception](const Episode& episode) {
    const auto& flight = dynamic_cast<const Flight&>(episode);
    if (perception) require_heading(flight.plan().onboard);
    return Decide([planner = std::make_shared<Kinodynamic>(flight, options, perception)] {
      planner->observe();
      return Label{planner->plan()};
    });
  };
  return {join, /*observes=*/options.map == "depth"};
}

Pilot blind_pilot() {
  const auto join = [](const Episode& episode) {
    const auto& flight = dynamic_cast<const Flight&>(episode);
    return Decide([action = flight.plan().onboard.neutral_action()] { return Label{action}; });
  };
  return {join, /*observes=*/false};
}

}  // namespace eyas::quadrotor
