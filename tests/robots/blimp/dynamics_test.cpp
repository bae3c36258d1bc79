#include "eyas/robots/blimp/dynamics.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "eyas/identify/metrics.h"
#include "eyas/robots/blimp/equations.h"
#include "support/support.h"

namespace eyas::blimp {
namespace {

Airframe without_drag(Airframe airframe) {
  airframe.linear_drag_nspm = airframe.quadratic_drag_kgpm = Vector3d::Zero();
  airframe.linear_damping_nms = airframe.quadratic_damping_kgm2 = Vector3d::Zero();
  return airframe;
}

BodyState fly(const Airframe& airframe, const BodyState& start, const std::vector<double>& input,
              double duration_s) {
  const BlimpDynamics dynamics(airframe);
  BodyState::Vector state = start.vector();
  for (int i = 0; i < 1000; ++i) dynamics.advance({state.data(), 13}, input, duration_s / 1000);
  return BodyState::from(state.data());
}

Spec spec_of(const fs::path& path) {
  return read_spec(path, {}, [](const Setting& /*robot*/) { return make_equations(); });
}

TEST(Blimp, KeepsItsEnergyAndMomentumWithoutDrag) {
  Airframe airframe = without_drag({});
  airframe.centre_of_mass_m = {0.02, -0.01, -0.1};
  const auto invariants = [&](const BodyState& body) {
    const auto& [position, attitude, v, w] = body;
    const Vector3d mass_velocity = v + w.cross(airframe.centre_of_mass_m);
    const Vector3d air_momentum = airframe.added_mass_kg.cwiseProduct(v);
    const double height_m = (attitude * airframe.centre_of_mass_m).z();
    const double energy =
        airframe.mass_kg * (mass_velocity.squaredNorm() / 2 + gravity_mps2 * height_m) +
        (v.dot(air_momentum) + w.dot(airframe.inertia_kgm2.cwiseProduct(w))) / 2;
    return std::pair(energy,
                     Vector3d(attitude * (airframe.mass_kg * mass_velocity + air_momentum)));
  };
  const BodyState start{.velocity_body = {0.5, 0.2, -0.1}, .rates_body = {0.3, -0.4, 0.5}};
  const auto [energy, momentum] = invariants(fly(airframe, start, {}, 5));
  EXPECT_NEAR(energy, invariants(start).first, 1e-8);
  EXPECT_LT((momentum - invariants(start).second).norm(), 1e-8);
}

TEST(Blimp, ReachesTheSpeedAtWhichDragEqualsThrustAndDriftsWithTheDraught) {
  Airframe airframe{.linear_drag_nspm = Vector3d::Zero(), .thrusters = {{.input = "fan"}}};
  airframe.centre_of_mass_m.setZero();
  airframe.thrusters[0].command = {1500, 2000};
  EXPECT_NEAR(fly(airframe, {}, {2000}, 60).velocity_body.x(), std::sqrt(0.035 / 0.07), 1e-6);
  EXPECT_NEAR(fly(airframe, {}, {1250}, 90).velocity_body.x(), -std::sqrt(0.7 * 0.375 / 2), 1e-6);

  airframe.draught_world_mps = {0, 0.2, 0};
  airframe.marker_offset_m = {0.3, 0, 0.4};
  const BodyState drifted = fly(airframe, {.velocity_body = {0, 0.2, 0}}, {1500}, 10);
  EXPECT_LT((drifted.position_world - Vector3d(0, 2, 0)).norm(), 1e-9);
}

TEST(Blimp, TheVectoredGondolaClimbsReversesAndTurns) {
  const Airframe airframe = Airframe::preset("vectored");
  EXPECT_THAT(airframe.input_names(), ElementsAre("fans", "tilt", "tail"));
  EXPECT_GT(fly(airframe, {}, {1, 0.5, 0}, 2).position_world.z(), 0.3);
  EXPECT_LT(fly(airframe, {}, {1, 1, 0}, 2).position_world.x(), -0.3);
  EXPECT_GT(fly(airframe, {}, {0, 0, 1}, 1).rates_body.z(), 0.3);
}

TEST(Blimp, ASpecListsItsThrusters) {
  const Scratch scratch;
  const auto read = [&](const std::string& text) {
    return spec_of(scratch.write("spec.yaml", "robot: blimp\n" + text));
  };
  const Spec spec = read("thrusters:\n- {input: a, servo: {input: b}}\n- {input: c}");
  EXPECT_THAT(spec.equations->input_names(), ElementsAre("a", "b", "c"));
  EXPECT_THAT(refusal([&] { read(""); }), HasSubstr("`thrusters`"));
  EXPECT_THAT(refusal([&] { read("thrusters:\n- {input: a, axis: [0, 0, 0]}"); }),
              HasSubstr("spec.yaml: thruster 1 has an axis"));
}

// The example's log comes from a separate implementation, with other values than the preset's.
TEST(Blimp, IsRecoveredFromTheExampleLog) {
  const Json metrics = metrics_of(identify(spec_of(source_path("examples/blimp/identify.yaml"))));
  const std::map<std::string, double> truths{
      {"added_mass_z_kg", 0.11},      {"inertia_z_kgm2", 0.028},   {"centre_of_mass_z_m", -0.13},
      {"quadratic_drag_z_kgpm", 0.3}, {"marker_offset_z_m", 0.25}, {"thruster3_thrust_n", 0.03}};
  for (const auto& [name, truth] : truths) {
    const double spread = metrics["parameters"][name]["spread"];
    EXPECT_NEAR(metrics["parameters"][name]["value"], truth, 2 * spread) << name;
    EXPECT_LT(spread, 0.25 * std::abs(truth)) << name;
  }
}

TEST(Blimp, SixRealFlightsPredictTheOthers) {
  SKIP_WITHOUT_SHARED_DATA();
  const Json models =
      metrics_of(identify(spec_of(shared_data("blimp/identify-few.yaml"))))["models"];
  const auto error = [&](const char* name) -> double {
    return models[name]["position_rmse_m"]["2"];
  };
  EXPECT_NEAR(error("constant"), 0.102, 0.001);
  EXPECT_LT(error("enhanced"), 0.05);
  EXPECT_LT(error("enhanced"), 1.05 * std::min(error("physics"), error("gp")));
}

}  // namespace
}  // namespace eyas::blimp
