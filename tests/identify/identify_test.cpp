#include "eyas/identify/identify.h"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/identify/metrics.h"
#include "eyas/identify/model_folder.h"
#include "support/support.h"

namespace eyas {
namespace {

/// A cart on a rail along x, with a pushing input and a braking one.
class Cart final : public Dynamics {
 public:
  explicit Cart(std::vector<Parameter> parameters) : parameters_(std::move(parameters)) {}
  const std::vector<Parameter>& parameters() const override { return parameters_; }

  void advance(std::span<double> state, std::span<const double> input,
               double duration_s) const override {
    const double push = parameters_[0].value * input[0] - parameters_[2].value * input[1];
    const Eigen::Vector2d next = runge_kutta4(
        Eigen::Vector2d(state[0], state[7]), duration_s,
        [&](const auto& x) { return Eigen::Vector2d(x[1], push - parameters_[1].value * x[1]); });
    state[0] = next[0];
    state[7] = next[1];
  }

 private:
  std::vector<Parameter> parameters_;
};

class CartEquations final : public Equations {
 public:
  void describe(Options& /*options*/, const Settings& /*settings*/) override {}
  std::vector<std::string> input_names() const override { return {"push", "brake"}; }
  std::vector<Parameter> priors() const override {
    return {
        {"gain_mps2", 1, {0, 100}, 1}, {"drag_ps", 1, {0, 100}, 1}, {"brake_mps2", 1, {0, 100}, 1}};
  }
  std::shared_ptr<const Dynamics> dynamics(std::vector<Parameter> parameters) const override {
    return std::make_shared<Cart>(std::move(parameters));
  }
  TimeScales time_scales() const override { return {0.05, 1, 0.1}; }
};

std::unique_ptr<Equations> find_cart(const Setting& /*robot*/) {
  return std::make_unique<CartEquations>();
}

struct Truth {
  double gain_mps2 = 2;
  double drag_ps = 0.6;
  double ripple_mps2 = 0;  ///< Of a force that varies with speed, which the equations lack.
  double kick_mps = 0;     ///< Of one collision in each log.
  int delay_samples = 2;
  double lag_s = 0.15;
};

class Identify : public testing::Test {
 protected:
  static constexpr auto body =
      "robot: cart\ncolumns: {position: [x, o, o], rpy: [o, o, o], velocity_body: [v, o, o],\n"
      "  rates_body: [o, o, o], inputs: {push: u, brake: o}}\n";

  /// 30 s at 20 Hz, integrated by small Euler steps.
  void write_log(int index, const Truth& truth) const {
    Random random(index, Purpose::identification);
    std::string text = "x,v,u,o\n";
    std::vector<double> commands(truth.delay_samples + 1);
    double x = 0;
    double v = 0;
    double push = 0;
    for (int k = 0; k < 600; ++k) {
      commands.push_back(k > 0 && random.chance(0.08) ? random.symmetric(1) : commands.back());
      text += fmt::format("{},{},{},0\n", x + 1e-3 * random.normal(), v + 3e-3 * random.normal(),
                          commands.back());
      v += k == 300 ? truth.kick_mps : 0;
      for (int i = 0; i < 500; ++i) {
        push += 1e-4 * (commands.end()[-1 - truth.delay_samples] - push) / truth.lag_s;
        v += 1e-4 *
             (truth.gain_mps2 * push - truth.drag_ps * v + truth.ripple_mps2 * std::sin(3 * v));
        x += 1e-4 * v;
      }
    }
    scratch.write(fmt::format("{}.csv", index), text);
  }

  Identification run(const std::string& spec) const {
    const std::string common = "time: {rate_hz: 20}\ngp: {inducing_points: 40}\n";
    return identify(read_spec(scratch.write("spec.yaml", common + spec), {}, find_cart));
  }

  Identification run_on_logs(const std::string& spec, const Truth& truth) const {
    for (int index = 0; index < 6; ++index) write_log(index, truth);
    return run(spec + "train: [0.csv, 1.csv, 2.csv, 3.csv]\ntest: [4.csv, 5.csv]\n");
  }

  Scratch scratch;
};

TEST_F(Identify, RecoversKnownParametersDespiteCollisionsAndNamesWhatItCannot) {
  const Identification result = run_on_logs(body, {.kick_mps = 1});
  const Json metrics = metrics_of(result);
  const std::map<std::string, double> truths{
      {"gain_mps2", 2}, {"drag_ps", 0.6}, {"input_delay_s", 0.1}, {"input_lag_s", 0.15}};
  for (const auto& [name, truth] : truths) {
    const Json& fitted = metrics["parameters"][name];
    EXPECT_NEAR(fitted["value"], truth, 0.03 * truth) << name;
    EXPECT_NEAR(fitted["value"], truth, 4 * fitted["spread"].get<double>()) << name;
  }
  EXPECT_THAT(result.belief.unrevealed(), ElementsAre("brake_mps2"));

  Random random(1, Purpose::training);
  double squares = 0;
  for (int i = 0; i < 400; ++i) squares += std::pow(result.belief.draw(random)[0].value - 2, 2);
  EXPECT_LT(std::sqrt(squares / 400), 0.05);
}

TEST_F(Identify, TheEnhancedModelLearnsWhatThePhysicsLacksAndKnowsItsError) {
  const Identification result = run_on_logs(body, {.ripple_mps2 = 0.15});
  const Json models = metrics_of(result)["models"];
  const auto error = [&](const char* name) -> double {
    return models[name]["position_rmse_m"]["2"];
  };
  EXPECT_LT(error("physics"), error("constant") / 3);
  EXPECT_LT(error("enhanced"), std::min(error("physics"), error("gp")) / 2);
  const auto& [name, model, forecasts] = result.models.back();
  const StateSpace::Group along_rail{"x", "m", 0, 1};
  EXPECT_GT(coverage(model, forecasts, along_rail, 0), 0.88);
  EXPECT_GT(coverage(model, forecasts, along_rail, 7), 0.88);
  EXPECT_LT(model.half_widths(forecasts[20], 7)[0], error("physics") / 3);
}

TEST_F(Identify, ASpecCanFixOrGuessAParameter) {
  const auto priors = [&](const std::string& text) {
    return read_spec(scratch.write("spec.yaml", body + text), {}, find_cart).priors;
  };
  const std::vector<Parameter> given = priors("parameters: {gain_mps2: 3, drag_ps: [0.5, 0.1]}");
  const std::vector<Parameter> moved = ParameterBelief::from_priors(given).at(VectorXd::Ones(4));
  EXPECT_EQ(moved[0].value, 3);
  EXPECT_NEAR(moved[1].value, 0.6, 0.02);
  EXPECT_THAT(refusal([&] { priors("parameters: {drag_ps: -1}"); }),
              HasSubstr("between 0 and 100"));
  EXPECT_THAT(refusal([&] { priors("parameters: {drag: 1}"); }), HasSubstr("parameters.drag_ps"));
}

TEST_F(Identify, FitsAProcessAloneToNamedStatesOfOneLog) {
  write_log(0, {.delay_samples = 0, .lag_s = 0.001});
  const std::string spec =
      "robot: none\ncolumns: {states: {speed: v, idle: o}, inputs: {push: u}}\n";
  const Identification result = run(spec + "train: [0.csv]");
  EXPECT_EQ(step_count(result.training) + step_count(result.test) + result.flights->steps_left_out,
            119);
  const Json models = metrics_of(result)["models"];
  EXPECT_EQ(models.size(), 2);
  EXPECT_LT(models["gp"]["speed_rmse"]["1"],
            models["constant"]["speed_rmse"]["1"].get<double>() / 5);
  EXPECT_EQ(models["gp"]["idle_rmse"]["2"], 0);

  scratch.write("five.csv", "v,o,u\n1,0,0\n2,0,1\n2,0,1\n3,0,0\n5,0,1\n");
  const Json five =
      metrics_of(run(spec + "train: [five.csv]\nstep_s: 0.05\nhorizons_s: [0.05, 1]"));
  EXPECT_TRUE(five["models"]["gp"]["speed_rmse"]["0.05"].is_number());
  EXPECT_TRUE(five["models"]["gp"]["speed_rmse"]["1"].is_null());
}

TEST_F(Identify, ASavedModelForecastsTheSameAndADamagedOneIsRefused) {
  const Identification result = run_on_logs(body, {.ripple_mps2 = 0.15});
  const ScoredModel& best = result.models.back();
  save_model(scratch.path(), {result.spec, result.belief, best.model});
  const Model loaded = load_model(scratch.path(), find_cart).model;
  const Forecast& before = best.forecasts[9];
  const Forecast after = loaded.forecast({before.window})[0];
  EXPECT_LT((after.states - before.states).norm(), 1e-9);
  EXPECT_TRUE(loaded.half_widths(after, 7).isApprox(best.model.half_widths(before, 7), 1e-6));

  const Json saved = read_json(scratch / "model.json");
  const auto refused = [&](const std::function<void(Json&)>& edit) {
    Json json = saved;
    edit(json);
    scratch.write("model.json", json.dump());
    return refusal([&] { load_model(scratch.path(), find_cart); });
  };
  EXPECT_THAT(refused([](Json& json) { json["format"] = 2; }), HasSubstr("version 2"));
  EXPECT_THAT(refused([](Json& json) { json.erase("priors"); }), HasSubstr("not a whole model"));
  EXPECT_THAT(refused([](Json& json) { json["priors"]["drag_ps"]["spread"] = 0; }),
              HasSubstr("'parameters/mean'"));
  EXPECT_THAT(refusal([&] { load_model(scratch / "absent", find_cart); }), HasSubstr("model.json"));
}

TEST(Folds, HoldOutEveryStepOnceAndWholeLogsIfThereAreEnough) {
  std::vector<Flight> flights;
  for (const int log : {0, 0, 1, 2}) flights.push_back({.log = log, .states = MatrixXd(1, 11)});
  const Windows all = whole(flights);
  EXPECT_EQ(make_folds(all, 5).size(), 3);
  EXPECT_EQ(make_folds(all, 5)[0].held_out.size(), 2);

  const std::vector<Fold> spans = make_folds({all[0], all[1]}, 5);
  ASSERT_EQ(spans.size(), 5);
  for (const Fold& fold : spans) {
    EXPECT_EQ(step_count(fold.held_out), 4);
    EXPECT_EQ(step_count(fold.kept), 16);
  }
}

}  // namespace
}  // namespace eyas
