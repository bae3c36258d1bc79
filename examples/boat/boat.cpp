// A robot of your own: a boat with two propellers, which must reach a buoy across a current.

#include <eyas/cli/main.h>
#include <eyas/identify/body_equations.h>
#include <eyas/identify/model_folder.h>

namespace {

using namespace eyas;

constexpr double tick_s = 0.02;
constexpr int ticks_per_step = 10;
constexpr double reach_m = 0.5;
constexpr double patience_s = 30;

/// The equations are written once, and are both simulated and fitted.
std::unique_ptr<Equations> make_equations() {
  const std::vector<Parameter> priors{{"thrust_mps2", 0.8, {0, 10}, 0.4},
                                      {"steering_radps2", 1.5, {0, 20}, 0.7},
                                      {"surge_drag_per_s", 0.8, {0, 10}, 0.4},
                                      {"sway_drag_per_s", 2, {0, 10}, 1},
                                      {"yaw_drag_per_s", 1.5, {0, 10}, 0.7}};
  const auto accelerate = [](const BodyState& boat, auto propellers, const auto& p) {
    const Vector3d drag(p[2].value, p[3].value, 0);
    const Vector3d thrust(p[0].value * (propellers[0] + propellers[1]), 0, 0);
    const double turn = p[1].value * (propellers[1] - propellers[0]);
    return BodyAcceleration{
        thrust - drag.cwiseProduct(boat.velocity_body) - boat.rates_body.cross(boat.velocity_body),
        {0, 0, turn - p[4].value * boat.rates_body.z()}};
  };
  return std::make_unique<BodyEquations>(
      std::vector<std::string>{"left", "right"}, priors,
      Equations::TimeScales{.integration_s = 0.1, .horizon_s = 2, .lag_s = 0.02}, accelerate);
}

class Voyage final : public Episode {
 public:
  Voyage(std::shared_ptr<const Dynamics> dynamics, double current_mps, Random random)
      : dynamics_(std::move(dynamics)),
        current_world_(current_mps * direction_from_angles(random.symmetric(pi), 0)),
        buoy_world_(random.uniform(4, 10) * direction_from_angles(random.symmetric(pi), 0)) {
    observe();
    record();
  }

  void step(std::span<const float> action) override {
    const std::array<double, 2> propellers{std::clamp(action[0], -1.F, 1.F),
                                           std::clamp(action[1], -1.F, 1.F)};
    const double before_m = buoy_body().norm();
    for (int tick = 0; tick < ticks_per_step; ++tick) {
      std::ranges::copy(propellers, trace_.rows.back().end() - 2);
      dynamics_->advance({state_.data(), BodyState::size}, propellers, tick_s);
      state_.head<3>() += tick_s * current_world_;
      time_s_ += tick_s;
      record();
    }
    observe();
    reward_ = before_m - buoy_body().norm() - 0.1;
    if (time_s_ > patience_s) outcome_ = {Status::timed_out, "timeout"};
    if (buoy_body().norm() < reach_m)
      outcome_ = {Status::succeeded, "success", {{"time_s", time_s_}}};
  }

  const Arrays& observation() const override { return observation_; }
  const Outcome& outcome() const override { return outcome_; }
  const Trace& trace() const override { return trace_; }
  double reward() const override { return reward_; }

  BodyState boat() const { return BodyState::from(state_.data()); }
  Vector3d buoy_body() const {
    return boat().world_from_body.inverse() * (buoy_world_ - boat().position_world);
  }

 private:
  void observe() {
    const Eigen::Vector3f buoy = (buoy_body() / (1 + buoy_body().norm())).cast<float>();
    const Eigen::Vector3f velocity = boat().velocity_body.cast<float>();
    observation_["state"] = Array::of<float>(
        {buoy.x(), buoy.y(), velocity.x(), velocity.y(), float(boat().rates_body.z())});
  }

  /// A row holds the pose, and the commands until the next row, so a trace is also a log.
  void record() {
    std::vector<double>& row = trace_.rows.emplace_back(trace_.columns.size());
    row[0] = time_s_;
    std::copy_n(state_.data(), 7, &row[1]);
  }

  std::shared_ptr<const Dynamics> dynamics_;
  Vector3d current_world_, buoy_world_;
  BodyState::Vector state_ = BodyState().vector();
  double time_s_ = 0, reward_ = 0;
  Arrays observation_;
  Outcome outcome_;
  Trace trace_{{"t", "x", "y", "z", "qx", "qy", "qz", "qw", "left", "right"}};
};

/// The expert may use the true state, which the policy does not see.
Decide helmsman(const Episode& episode) {
  return [&voyage = dynamic_cast<const Voyage&>(episode)] {
    const double bearing_rad = azimuth(voyage.buoy_body());
    const double turn = std::clamp(2 * bearing_rad - 0.5 * voyage.boat().rates_body.z(), -1.0, 1.0);
    const double ahead = 1 - std::abs(turn);
    return Label{{float(ahead - turn), float(ahead + turn)}};
  };
}

class Boat final : public Robot, public Task {
 public:
  void describe(Options& options) override {
    options.add("current_mps", current_mps_, "From a direction that the boat is not told", {0, 2});
    options.add("model", model_, "A folder from `boat identify`, which replaces the first guesses");
  }
  void prepare() override {
    if (model_.empty()) return;
    const StoredModel stored = load_model(model_, [](const Setting&) { return make_equations(); });
    if (stored.spec.robot != "boat") throw InputError(model_.string() + ": not a boat's model");
    belief_ = stored.belief;
  }

  std::shared_ptr<const Task> task() const override { return std::make_shared<Boat>(*this); }
  ArraySpecs observation_specs() const override { return {{"state", {Dtype::float32, {5}}}}; }
  int action_size() const override { return 2; }
  std::vector<std::string> outcome_names() const override { return {"success", "timeout"}; }
  std::vector<std::string> figure_names() const override { return {"time_s"}; }

  /// It learns on all the boats that are believed possible, and is scored on the likeliest.
  std::unique_ptr<Episode> start(const EpisodeSetup& setup) const override {
    Random random = setup.random();
    const auto hull =
        setup.purpose == Purpose::evaluation ? belief_.estimates() : belief_.draw(random);
    return std::make_unique<Voyage>(make_equations()->dynamics(hull), current_mps_, random);
  }

  Network network() const override {
    Network network;
    const Node state = network.input("state", observation_specs().at("state"));
    network.head(network.perceptron("hidden", state, {32, 32}), {{0, 0}}, 1);
    return network;
  }

  std::map<std::string, Pilot> pilots() const override {
    const auto ahead = [](const Episode&) { return [] { return Label{{1, 1}}; }; };
    return {{"helmsman", {helmsman}}, {"ahead", {ahead}}};
  }
  std::string expert() const override { return "helmsman"; }
  std::string baseline() const override { return "ahead"; }

 private:
  double current_mps_ = 0.3;
  fs::path model_;
  ParameterBelief belief_ = ParameterBelief::from_priors(make_equations()->priors());
};

}  // namespace

int main(int argc, char** argv) {
  Registry robots;
  robots.add("boat", [] { return std::make_unique<Boat>(); });
  robots.add_equations("boat", make_equations);
  return eyas::main(argc, argv, robots);
}
