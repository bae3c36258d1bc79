#include "eyas/robots/quadrotor/tune.h"

#include <algorithm>
#include <functional>
#include <memory>

#include <nlopt.h>

#include "eyas/core/error.h"

namespace eyas::quadrotor {
namespace {

constexpr double off = 1e-9;  ///< A gain of 0 would be derived.

/// Position and velocity arrive 25 ms late. With no delay the vertical loop would never oscillate,
/// and its gains would come out far too high for a real robot.
constexpr size_t odometry_delay_steps = 6;

/// Flies toward a fixed set-point, and returns each state.
std::vector<State> fly(const Airframe& believed, const Airframe& real, const Gains& gains,
                       const Motion& wanted) {
  const double duration_s = std::max(8.0, 100 * real.motor_lag_s);
  const RotorDynamics dynamics(real);
  Controller controller(believed, gains);
  std::vector<State> states(size_t(duration_s / StepResponse::step_s),
                            hovering(real, Vector3d::Zero(), 0));
  for (size_t i = 1; i < states.size(); ++i) {
    State& state = states[i] = states[i - 1];
    const State& earlier = states[i - std::min(i, odometry_delay_steps)];
    const Odometry odometry{0, earlier.position(), earlier.velocity(), state.orientation(),
                            state.rates()};
    const So3Command command = controller.track({wanted}, odometry, StepResponse::step_s);
    const Eigen::Vector4d rpm = controller.rotor_speeds_rpm(command, odometry);
    dynamics.advance({state.data(), size_t(state.size())}, {rpm.data(), 4}, StepResponse::step_s);
  }
  return states;
}

struct Oscillation {
  bool sustained;
  double period_s;
};

/// Of the velocity along one axis, after a nudge small enough that nothing saturates at first.
Oscillation oscillation(const Airframe& airframe, const Gains& gains, int axis,
                        Vector3d Motion::* nudged) {
  constexpr double nudge = 1e-4;
  Motion wanted;
  (wanted.*nudged)[axis] = nudge;
  const std::vector<State> states = fly(airframe, airframe, gains, wanted);
  std::array<double, 2> swing{};  // In the first and the last quarter.
  int crossings = 0;
  for (size_t i = 1; i < states.size(); ++i) {
    const auto error = [&](size_t at) {
      return states[at].velocity()[axis] - wanted.velocity[axis];
    };
    crossings += int(error(i) * error(i - 1) < 0);
    if (i < states.size() / 4) swing[0] = std::max(swing[0], std::abs(error(i)));
    if (i > states.size() * 3 / 4) swing[1] = std::max(swing[1], std::abs(error(i)));
  }
  const bool saturated = swing[1] > 1000 * nudge;
  return {saturated || !(swing[1] < 0.8 * swing[0]),
          2 * double(states.size()) * StepResponse::step_s / std::max(1, crossings)};
}

/// Raises `gain` on one axis until the loop keeps oscillating, and returns the period there.
double raise_to_oscillation(const Airframe& airframe, Gains& gains, Vector3d& gain, int axis,
                            Vector3d Motion::* nudged) {
  Range bracket{0.3, 1000};
  for (int halving = 0; halving < 14; ++halving) {
    gain[axis] = std::sqrt(bracket.low * bracket.high);
    (oscillation(airframe, gains, axis, nudged).sustained ? bracket.high : bracket.low) =
        gain[axis];
  }
  if (bracket.high < 0.31)
    throw InputError(
        "the attitude loop is unstable: change gains.kr and gains.kom, or leave them 0");
  return oscillation(airframe, gains, axis, nudged).period_s;
}

double time_weighted_error(const StepResponse& response) {
  double sum = 0;
  for (size_t i = 0; i < response.positions_m.size(); ++i) {
    sum += double(i) * (response.positions_m[i] - response.target_m).lpNorm<1>();
  }
  return sum * StepResponse::step_s * StepResponse::step_s / response.target_m.lpNorm<1>();
}

}  // namespace

StepResponse StepResponse::of(const Airframe& believed, const Airframe& real, const Gains& gains,
                              const Vector3d& target_m) {
  StepResponse response{target_m};
  for (const State& state : fly(believed, real, gains, {target_m}))
    response.positions_m.emplace_back(state.position());
  return response;
}

double StepResponse::overshoot() const {
  double most = 1;
  for (const Vector3d& position : positions_m)
    most = std::max(most, position.cwiseQuotient(target_m).maxCoeff());
  return most - 1;
}

double StepResponse::settling_s() const {
  const auto outside =
      std::find_if(positions_m.rbegin(), positions_m.rend(), [&](const Vector3d& position) {
        return !((position.array() / target_m.array() - 1).abs() < 0.02).all();
      });
  return double(positions_m.rend() - outside) * step_s;
}

Gains ziegler_nichols(const Airframe& airframe, const Gains& given) {
  Gains tuned = given.completed_for(airframe);
  for (const int axis : {0, 1, 2}) {
    Gains trial = given.completed_for(airframe);
    trial.kx[axis] = trial.ki[axis] = off;
    raise_to_oscillation(airframe, trial, trial.kv, axis, &Motion::velocity);
    tuned.kv[axis] = trial.kv[axis] *= 0.5;  // The rule for P control.
    const double period_s =
        raise_to_oscillation(airframe, trial, trial.kx, axis, &Motion::position);
    tuned.kx[axis] = 0.45 * trial.kx[axis];  // The rules for PI control.
    tuned.ki[axis] = std::min(1000.0, 0.54 * trial.kx[axis] / period_s);
  }
  return tuned;
}

Gains refine(const Airframe& airframe, const Gains& start) {
  Airframe sluggish = airframe;
  sluggish.mass_kg *= 1.1;
  sluggish.motor_lag_s *= 1.3;

  // The logarithms of factors on kx, kv and ki, level and then vertical.
  const auto gains_at = [&](const double* x) {
    Gains gains = start;
    for (Vector3d* gain : {&gains.kx, &gains.kv, &gains.ki}) {
      *gain = gain->cwiseProduct(Vector3d(x[0], x[0], x[1]).array().exp().matrix()).cwiseMin(1000);
      x += 2;
    }
    return gains;
  };
  using Cost = std::function<double(const double*)>;
  Cost cost = [&](const double* x) {
    double sum = 0;
    for (const auto& [real, jump_m] :
         {std::pair{airframe, 3.0}, {sluggish, 3.0}, {sluggish, 0.5}}) {
      const auto response =
          StepResponse::of(airframe, real, gains_at(x), Vector3d::Constant(jump_m));
      sum += time_weighted_error(response) + 5 * response.overshoot() + 0.2 * response.settling_s();
    }
    // High gains amplify noise, so doubling them all must earn about a third off the error.
    constexpr double gain_price = 0.14;
    return std::isfinite(sum) ? std::log(sum) + gain_price * (x[0] + x[1] + x[2] + x[3]) : 100;
  };

  // The classical rules are known to be aggressive, most of all in the integral.
  std::array<double, 6> x{-0.7, -0.7, -0.3, -0.3, -4, -4};
  const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> search(
      nlopt_create(NLOPT_LN_SBPLX, x.size()), nlopt_destroy);
  nlopt_set_min_objective(
      search.get(),
      [](unsigned, const double* at, double*, void* function) {
        return (*static_cast<Cost*>(function))(at);
      },
      &cost);
  nlopt_set_lower_bounds1(search.get(), -9);
  nlopt_set_upper_bounds1(search.get(), 0.5);
  nlopt_set_initial_step1(search.get(), 0.5);
  nlopt_set_maxeval(search.get(), 400);
  double least = 0;
  if (nlopt_optimize(search.get(), x.data(), &least) < 0)
    throw std::runtime_error("the search for gains failed");
  return gains_at(x.data());
}

}  // namespace eyas::quadrotor
