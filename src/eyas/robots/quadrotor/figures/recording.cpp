#include "eyas/robots/quadrotor/figures/recording.h"

namespace eyas::quadrotor {
namespace {

BSpline trajectory_of(const Flight& flight, const Action& action) {
  Navigator navigator = flight.navigator();
  navigator.follow(action);
  const BSpline& planned = navigator.trajectory();
  const Vector3d shift = flight.state().position() - planned.at(0).position;
  return {planned.control_points().colwise() + shift, planned.span_s()};
}

}  // namespace

Recording Recording::make(const Task& task, const Pilot& pilot, uint64_t seed, int64_t index,
                          const std::optional<Pilot>& adviser) {
  const auto episode =
      task.start({seed, Purpose::evaluation, index, pilot.observes, /*traced=*/true});
  const auto& flight = dynamic_cast<const Flight&>(*episode);
  const Decide decide = pilot.join(flight);
  const Decide advise = adviser ? adviser->join(flight) : nullptr;
  Recording recording{flight.plan().site};
  play(*episode, [&] {
    Label label = decide();
    if (advise) {
      recording.moments.push_back(
          {flight.time_s(), flight.frame().image, flight.observation().at("view").clone(),
           trajectory_of(flight, label.action), trajectory_of(flight, advise().action)});
    }
    return label;
  });
  recording.outcome = flight.outcome().name;
  for (const auto& row : flight.trace().rows) recording.path_world.emplace_back(&row[1]);
  return recording;
}

}  // namespace eyas::quadrotor
