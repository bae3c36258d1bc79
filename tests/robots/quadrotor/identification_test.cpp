#include "eyas/robots/quadrotor/identification.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "eyas/identify/identify.h"
#include "eyas/identify/model_folder.h"
#include "eyas/robots/quadrotor/flight.h"
#include "eyas/robots/quadrotor/quadrotor.h"
#include "support/support.h"

namespace eyas::quadrotor {
namespace {

std::unique_ptr<Robot> robot_with(const std::vector<std::string>& assignments) {
  std::unique_ptr<Robot> robot = make_robot();
  const Options options = Options::of(*robot);
  for (const std::string& assignment : assignments)
    options.apply(parse_setting(assignment, "test"));
  robot->prepare();
  return robot;
}

/// Flies with the expert, identifies from the traces, and saves the model into `scratch`.
void identify_from_flights(const Robot& robot, const Scratch& scratch, Settings settings) {
  constexpr int flights = 4;
  const auto write_log = [&](int64_t index, const Episode& episode) {
    std::string text = fmt::format("{}\n", fmt::join(episode.trace().columns, ","));
    for (const auto& row : episode.trace().rows) text += fmt::format("{}\n", fmt::join(row, ","));
    scratch.write(fmt::format("{}.csv", index), text);
  };
  evaluate(*robot.task(), robot.pilots().at("lattice"), {.traced = true}, flights, write_log);
  settings.push_back({"train", {"0.csv", "1.csv", "2.csv", "3.csv"}, "test", scratch.path()});
  const Identification result =
      identify(read_spec(source_path("examples/heavy-quadrotor/identify.yaml"), settings,
                         [](const Setting& /*robot*/) { return make_equations(); }));
  save_model(scratch.path(), {result.spec, result.belief, result.models.back().model});
}

const FlightPlan& plan_of(const std::unique_ptr<Episode>& episode) {
  return dynamic_cast<const Flight&>(*episode).plan();
}

TEST(QuadrotorIdentification, ARecipeFliesTheAirframeThatItsLogsCameFrom) {
  const Scratch scratch;
  identify_from_flights(*robot_with({"airframe.mass_kg=0.7", "airframe.motor_lag_s=0.08",
                                     "airframe.drag_per_s=0.4", "mass_error=0", "speed_mps=5"}),
                        scratch, {});
  const auto robot = robot_with({"model=" + scratch.path().string(), "mass_error=0"});
  const auto first = robot->task()->start({.index = 0});
  const auto second = robot->task()->start({.index = 1});
  const Airframe& believed = plan_of(first).believed_airframe;
  EXPECT_NEAR(believed.mass_kg, 0.7, 0.005);
  EXPECT_NEAR(believed.motor_lag_s, 0.08, 0.005);
  EXPECT_NEAR(believed.drag_per_s, 0.4, 0.01);
  EXPECT_NEAR(believed.inertia_kgm2.x(), Airframe().inertia_kgm2.x(), 2e-4);

  const double drawn_kg = plan_of(first).dynamics->parameters()[0].value;
  EXPECT_NEAR(drawn_kg, 0.7, 0.01);
  EXPECT_NE(drawn_kg, plan_of(second).dynamics->parameters()[0].value);
}

TEST(QuadrotorIdentification, TheResidualMakesUpForDragThatThePhysicsIsDenied) {
  const Scratch scratch;
  identify_from_flights(*robot_with({"airframe.drag_per_s=0.3", "mass_error=0", "speed_mps=5"}),
                        scratch, {parse_setting("parameters.drag_per_s=0", "test")});
  State cruising = hovering({}, Vector3d::Zero(), 0);
  cruising.velocity().x() = 4.5;
  cruising.orientation() = Eigen::AngleAxisd(0.14, Vector3d::UnitY());
  EXPECT_NEAR(IdentifiedAirframe(scratch.path()).residual_world(cruising).x(), -0.3 * 4.5, 0.3);
}

TEST(QuadrotorIdentification, AnotherRobotsModelIsRefused) {
  const Scratch scratch;
  scratch.write("model.json", R"({"format": 1, "spec": [{"key": "robot", "values": ["blimp"]}]})");
  EXPECT_THAT(refusal([&] { robot_with({"model=" + scratch.path().string()}); }),
              HasSubstr("not a quadrotor's"));
}

}  // namespace
}  // namespace eyas::quadrotor
