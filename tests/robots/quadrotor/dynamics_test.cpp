#include "eyas/io/csv.h"
#include "eyas/robots/quadrotor/controller.h"
#include "support/support.h"

namespace eyas::quadrotor {
namespace {

constexpr double step_s = 0.004;

State fly(const Airframe& airframe, State state, const Eigen::Vector4d& rpm, double duration_s) {
  const RotorDynamics dynamics(airframe);
  for (int i = 0; i < std::lround(duration_s / step_s); ++i) {
    dynamics.advance({state.data(), 17}, {rpm.data(), 4}, step_s);
  }
  return state;
}

TEST(Dynamics, CoastsAndClimbsAsTheClosedFormsSay) {
  const Airframe airframe;
  State start = hovering(airframe, {0, 0, 0}, 0.3);
  start.velocity() = Vector3d(4, 0, 0);
  start.rotors().setConstant(7500);
  const State end = fly(airframe, start, Eigen::Vector4d::Constant(20000), 2);
  const double decayed = (1 - std::exp(-0.15 * 2)) / 0.15;
  const double climb_mps2 = 4 * 5.55e-8 * 7500 * 7500 / 0.5 - gravity_mps2;
  EXPECT_NEAR(end.position().x(), 4 * decayed, 1e-9);
  EXPECT_NEAR(end.velocity().z(), climb_mps2 * decayed, 1e-9);
}

TEST(Dynamics, MotorsLagByTheirTimeConstant) {
  const Airframe airframe;
  const State end =
      fly(airframe, hovering(airframe, {0, 0, 0}, 0), Eigen::Vector4d::Constant(6000), 0.1);
  EXPECT_NEAR(end.rotors()[2], 6000 + (airframe.hover_rpm() - 6000) * std::exp(-2), 1e-3);
}

TEST(Dynamics, ASpinningBodyPrecesses) {
  const Airframe airframe;
  State start = hovering(airframe, {0, 0, 0}, 0);
  start.rates() = Vector3d(1, 0, 5);
  const double angle = 5 * (4.96 - 2.64) / 2.64;
  EXPECT_TRUE(fly(airframe, start, start.rotors(), 1)
                  .rates()
                  .isApprox(Vector3d(std::cos(angle), std::sin(angle), 5), 1e-7));
}

TEST(Dynamics, AgreesWithRotorPy) {
  const fs::path path = source_path("tests/data/rotorpy_trace.csv");
  const auto trace = read_csv_columns(path, read_csv_header(path)).values;
  Airframe airframe;
  airframe.drag_per_s = 0;
  State state = hovering(airframe, {0, 0, 0}, 0);
  ASSERT_EQ(trace[0].size(), 75);
  for (size_t row = 0; row < trace[0].size(); ++row) {
    state =
        fly(airframe, state, {trace[0][row], trace[1][row], trace[2][row], trace[3][row]}, 0.02);
    for (int i = 0; i < 13; ++i) ASSERT_NEAR(state[i], trace[4 + i][row], 1e-3) << row << ' ' << i;
  }
}

TEST(Controller, TracksACircleWithAnyMotorLagAndAWrongMass) {
  for (const double lag_s : {0.02, 0.05, 0.08}) {
    Airframe believed;
    believed.motor_lag_s = lag_s;
    Airframe real = believed;
    real.mass_kg *= 1.1;
    Controller controller(believed, {});
    State state = hovering(real, {3, 0, 0}, 0);
    Setpoint setpoint;
    for (int i = 0; i < 3000; ++i) {
      const double time_s = i * step_s;
      const Vector3d out(3 * std::cos(time_s), 3 * std::sin(time_s), 0);
      const Vector3d along = Vector3d::UnitZ().cross(out);
      setpoint = {{out, along, -out, -along}, time_s, 1};
      const Odometry odometry{0, state.position(), state.velocity(), state.orientation(),
                              state.rates()};
      state =
          fly(real, state,
              controller.rotor_speeds_rpm(controller.track(setpoint, odometry, step_s), odometry),
              step_s);
    }
    EXPECT_LT((state.position() - setpoint.motion.position).norm(), 0.12) << lag_s;
    EXPECT_LT(
        std::abs(wrap_angle(azimuth(state.orientation() * Vector3d::UnitX()) - setpoint.yaw_rad)),
        0.03);
  }
}

TEST(Controller, KeepsToItsTiltLimit) {
  Controller controller({}, {.tilt_limit_deg = 30});
  const Vector3d force = controller.track({{{100, 0, 5}}}, {}, step_s).force_world;
  EXPECT_NEAR(degrees(std::atan2(force.x(), force.z())), 30, 1e-6);
}

}  // namespace
}  // namespace eyas::quadrotor
