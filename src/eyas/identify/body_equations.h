#pragma once

#include "eyas/identify/equations.h"
#include "eyas/identify/state_space.h"

namespace eyas {

/// How fast a body's velocity and rates change, as they are given in its own frame.
struct BodyAcceleration {
  Vector3d velocity_body = Vector3d::Zero();
  Vector3d rates_body = Vector3d::Zero();
};

/// The equations of a robot that one function describes. Kinematics and integration are added.
class BodyEquations final : public Equations {
 public:
  using Accelerate =
      std::function<BodyAcceleration(const BodyState& body, std::span<const double> inputs,
                                     const std::vector<Parameter>& parameters)>;

  BodyEquations(std::vector<std::string> inputs, std::vector<Parameter> priors, TimeScales scales,
                Accelerate accelerate)
      : inputs_(std::move(inputs)),
        priors_(std::move(priors)),
        scales_(scales),
        accelerate_(std::move(accelerate)) {}

  void describe(Options& /*options*/, const Settings& /*settings*/) override {}
  std::vector<std::string> input_names() const override { return inputs_; }
  std::vector<Parameter> priors() const override { return priors_; }
  std::shared_ptr<const Dynamics> dynamics(std::vector<Parameter> parameters) const override;
  TimeScales time_scales() const override { return scales_; }

 private:
  std::vector<std::string> inputs_;
  std::vector<Parameter> priors_;
  TimeScales scales_;
  Accelerate accelerate_;
};

}  // namespace eyas
