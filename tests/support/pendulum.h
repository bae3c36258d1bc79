#pragma once

#include <algorithm>
#include <numbers>

#include "eyas/learn/network.h"
#include "eyas/sim/episode.h"

namespace eyas {

/// The swing-up with the dynamics and reward of Gymnasium's Pendulum-v1. Every episode times out.
class Pendulum final : public Task {
 public:
  /// A test can have its state turn to NaN beyond some rate.
  explicit Pendulum(double diverges_above_radps = 100) : limit_radps_(diverges_above_radps) {}

  static Network network(const std::vector<int>& layers = {32, 32}) {
    Network network;
    const Node state = network.input("state", {Dtype::float32, {3}});
    network.head(network.perceptron("hidden", state, layers), {{0}}, 1);
    return network;
  }

  ArraySpecs observation_specs() const override { return {{"state", {Dtype::float32, {3}}}}; }
  int action_size() const override { return 1; }
  std::vector<std::string> outcome_names() const override { return {"timeout"}; }
  std::vector<std::string> figure_names() const override { return {"return"}; }
  bool figures_cover_failures() const override { return true; }

  std::unique_ptr<Episode> start(const EpisodeSetup& setup) const override {
    return std::make_unique<Swing>(setup.random(), limit_radps_);
  }

 private:
  class Swing final : public Episode {
   public:
    Swing(Random random, double limit_radps)
        : limit_radps_(limit_radps),
          angle_rad_(random.symmetric(std::numbers::pi)),
          rate_radps_(random.symmetric(1)) {
      observe();
    }

    void step(std::span<const float> action) override {
      constexpr double step_s = 0.05;
      const double torque = 2 * std::clamp(action[0], -1.F, 1.F);
      const double off_rad = std::remainder(angle_rad_, 2 * std::numbers::pi);
      reward_ = -(off_rad * off_rad + 0.1 * rate_radps_ * rate_radps_ + 0.001 * torque * torque);
      return_ += reward_;
      rate_radps_ += step_s * (15 * std::sin(angle_rad_) + 3 * torque);
      rate_radps_ = std::clamp(rate_radps_, -8.0, 8.0);
      if (std::abs(rate_radps_) > limit_radps_) rate_radps_ = std::nan("");
      angle_rad_ += step_s * rate_radps_;
      observe();
      if (++steps_ == 200) outcome_ = {Status::timed_out, "timeout", {{"return", return_}}};
    }

    const Arrays& observation() const override { return observation_; }
    const Outcome& outcome() const override { return outcome_; }
    const Trace& trace() const override { return trace_; }
    double reward() const override { return reward_; }

   private:
    void observe() {
      observation_["state"] = Array::of<float>(
          {float(std::cos(angle_rad_)), float(std::sin(angle_rad_)), float(rate_radps_)});
    }

    double limit_radps_;
    double angle_rad_;
    double rate_radps_;
    int steps_ = 0;
    double reward_ = 0;
    double return_ = 0;
    Arrays observation_;
    Outcome outcome_;
    Trace trace_;
  };

  double limit_radps_;
};

}  // namespace eyas
