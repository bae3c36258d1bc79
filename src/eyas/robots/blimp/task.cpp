#include "eyas/robots/blimp/task.h"

#include "eyas/robots/blimp/model_plant.h"
#include "eyas/robots/blimp/stand_in.h"

namespace eyas::blimp {
namespace {

enum Stream : uint64_t { plan_stream, plant_stream, sensor_stream };

VoyagePlan draw_plan(const TaskOptions& options, Random random) {
  VoyagePlan plan{.onboard = options.onboard, .reward = options.reward};
  const double yaw_rad = random.symmetric(pi);
  plan.start.position_world = plan.goal.position_world = {0, 0, 2};
  plan.start.world_from_body = Eigen::AngleAxisd(yaw_rad, Vector3d::UnitZ());
  plan.start.rates_body.z() = random.symmetric(0.2);
  const Vector3d way = direction_from_angles(random.symmetric(pi), 0);
  const Vector3d downwind = direction_from_angles(random.symmetric(pi), 0);

  if (options.task == "yaw") {
    const double turn_rad = random.uniform(radians(20), radians(170));
    plan.goal.yaw_rad = wrap_angle(yaw_rad + (random.chance(0.5) ? turn_rad : -turn_rad));
    plan.duration_s = 12;
    plan.tolerance = radians(5);
    return plan;
  }
  plan.tolerance = 0.3;
  if (options.task == "waypoint") {
    plan.goal.position_world += random.uniform(1.5, 4) * way;
    plan.goal.position_world.z() += random.symmetric(0.7);
    plan.draught_world_mps = random.uniform(0, options.draught_mps / 4) * downwind;
    plan.duration_s = 30;
  } else {
    plan.draught_world_mps =
        random.uniform(options.draught_mps / 2, options.draught_mps) * downwind;
    plan.duration_s = 40;
  }
  return plan;
}

}  // namespace

void TaskOptions::describe(Options& options) {
  options.add_choice("task", task,
                     "Turn to a heading, fly to a point, or keep station in a draught",
                     {"yaw", "waypoint", "hold"});
  options.add("draught_mps", draught_mps, "The strongest in `hold`; `waypoint` has a quarter of it",
              {0, 5});
  options.add_group("reward", reward);
  options.add_group("onboard", onboard);
}

std::vector<std::string> BlimpTask::figure_names() const {
  return {"cost", "settling_s",
          options_.onboard.steers_position() ? "final_error_m" : "final_error_deg"};
}

std::string BlimpTask::caveat() const {
  return draws_
             ? "This score is a prediction: it was flown on draws from the model, not on the blimp."
             : "This score is from the stand-in, a simulator in the place of a real blimp.";
}

std::unique_ptr<Episode> BlimpTask::start(const EpisodeSetup& setup) const {
  VoyagePlan plan = draw_plan(options_, setup.random().fork(plan_stream));
  auto plant = draws_ ? make_model_plant(draws_->at(setup.purpose, setup.index), plan.start,
                                         options_.onboard.wiring.idle)
                      : make_stand_in(plan.start, setup.random().fork(plant_stream));
  return std::make_unique<Voyage>(std::move(plan), std::move(plant), setup,
                                  setup.random().fork(sensor_stream));
}

}  // namespace eyas::blimp
