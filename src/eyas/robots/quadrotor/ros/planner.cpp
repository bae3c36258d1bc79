#include "eyas/robots/quadrotor/ros/planner.h"

#include <mutex>

#include "eyas/robots/quadrotor/flight.h"
#include "eyas/robots/quadrotor/ros/planner_session.h"

namespace eyas::quadrotor {
namespace {

/// A master takes a second to start, so sessions are kept from one flight to the next.
class Pool : public std::enable_shared_from_this<Pool> {
 public:
  Pool(PlannerOptions options, Say say) : options_(std::move(options)), say_(std::move(say)) {}

  std::shared_ptr<PlannerSession> borrow() {
    std::unique_ptr<PlannerSession> session = take_idle();
    if (!session) session = std::make_unique<PlannerSession>(options_, say_);
    return {session.release(), [pool = shared_from_this()](PlannerSession* returned) {
              returned->stop();
              const std::lock_guard lock(pool->mutex_);
              pool->idle_.emplace_back(returned);
            }};
  }

 private:
  std::unique_ptr<PlannerSession> take_idle() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return nullptr;
    std::unique_ptr<PlannerSession> session = std::move(idle_.back());
    idle_.pop_back();
    return session;
  }

  PlannerOptions options_;
  Say say_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<PlannerSession>> idle_;
};

/// The robot flies even a dropped label, which brings it back to the planner's trajectory.
Label label_of(const Flight& flight, const std::function<Motion(double)>& planned,
               const PlannerOptions& options) {
  const Course& course = flight.navigator().course();
  const Encoding encoding = flight.plan().onboard.encoding();
  if (!planned) {
    return {.action = encoding.encode(course, path_along(Course::brake(course.start()))),
            .dropped = true};
  }
  const Matrix3d course_from_world = course.world_from_course().linear().transpose();
  const Vector3d origin_world = flight.navigator().reference().motion.position;
  const Path path = [&](double time_s) -> Vector3d {
    return course_from_world * (planned(time_s).position - origin_world);
  };
  const Motion start = planned(0);
  const Odometry& robot = flight.vehicle().odometry();
  return {.action = encoding.encode(course, path),
          .dropped = (start.position - robot.position_world).norm() > options.tolerance_m ||
                     (start.velocity - robot.velocity_world).norm() > options.tolerance_mps};
}

}  // namespace

void PlannerOptions::describe(Options& options) {
  options.add("command", command, "A line of the shell that starts it. It needs --trust");
  senses.describe_senses(options);
  options.add("topics.trajectory", trajectory, "Fast-Planner's or EGO-Planner's Bspline");
  goal.describe(options);
  options.add_vector("shift_m", shift_m, "Added to every position that it is told", {-1e8, 1e8});
  options.add("camera.width", camera.width, "Of its own camera, which has no noise", {8, 2048});
  options.add("camera.height", camera.height, "Pixels down", {2, 2048});
  options.add("camera.fov_deg", camera.fov_deg, "Horizontal field of view", {20, 150});
  options.add("step_s", step_s, "The longest step of its clock", {0.001, 0.5});
  options.add("warm_up_s", warm_up_s, "Of images, before it is given the goal", {0, 60});
  options.add("timeout_s", timeout_s, "Real time to start in, or to think for a step", {0.1, 3600});
  options.add("tolerance_m", tolerance_m, "A label that starts further off is dropped", {0, 100});
  options.add("tolerance_mps", tolerance_mps, "Likewise, in velocity", {0, 100});
}

Pilot planner_pilot(const PlannerOptions& options, const Host& host) {
  const auto pool = std::make_shared<Pool>(options, host.say);
  return {[=](const Episode& episode) -> Decide {
            if (options.command.empty()) throw InputError("the expert 'ros' needs planner.command");
            host.require_trust("run its planner.command, `" + options.command + '`');
            return [options, session = pool->borrow(),
                    &flight = dynamic_cast<const Flight&>(episode)] {
              return label_of(flight, session->ask(flight.vehicle()), options);
            };
          },
          /*observes=*/false};
}

}  // namespace eyas::quadrotor
