#include "eyas/robots/blimp/blimp.h"

#include "eyas/core/text.h"
#include "eyas/learn/export.h"
#include "eyas/robots/blimp/controller.h"
#include "eyas/robots/blimp/equations.h"
#include "eyas/robots/blimp/excitation.h"
#include "eyas/robots/blimp/figures.h"
#include "eyas/robots/blimp/logbook.h"
#include "eyas/robots/blimp/wiring.h"
#include "eyas/robots/modelling.h"

namespace eyas::blimp {
namespace {

StoredModel load_blimp(const fs::path& folder) {
  const auto refuse = [&](const std::string& robot) {
    return InputError(folder.string() + ": is a model of the robot '" + robot +
                      "', not of a blimp");
  };
  StoredModel stored = load_model(folder, [&](const Setting& robot) {
    if (robot.values != std::vector<std::string>{"blimp"}) throw refuse(join(robot.values, ", "));
    return make_equations();
  });
  if (!stored.spec.equations) throw refuse("none");
  return stored;
}

void require_axes(const TaskOptions& options) {
  const Wiring& wiring = options.onboard.wiring;
  const auto require = [&](Axis axis, const std::string& motion) {
    for (size_t i = 0; i < wiring.inputs.size(); ++i) {
      if (wiring.serves(i, axis)) return;
    }
    throw InputError("the task '" + options.task + "' needs a thruster that can " + motion +
                     " the blimp, and it has none");
  };
  require(yaw_axis, "turn");
  if (!options.onboard.steers_position()) return;
  require(forward_axis, "drive");
  require(up_axis, "lift");
}

class Blimp final : public Robot, public Modelling {
 public:
  void describe(Options& options) override {
    options.add("model", model_,
                "A folder from `eyas identify`; without one, the stand-in is flown");
    options.add_choice("learn_on", learn_on_, "Which of the identified models",
                       {"enhanced", "physics", "gp"});
    task_.describe(options);
    options.add_group("controller", controller_);
    options.add_group("logging", logging_);
  }

  void prepare() override {
    OnboardOptions& onboard = task_.onboard;
    onboard.steers = task_.task == "yaw" ? "heading" : "position";
    if (!model_.empty()) stored_ = std::make_shared<StoredModel>(load_blimp(model_));
    const Spec spec = stored_ ? stored_->spec : stand_in_spec();
    onboard.step_s = spec.step_s;
    onboard.wiring = wiring_of(spec, stored_ ? stored_->typical_inputs() : VectorXd::Zero(3));
    require_axes(task_);
    if (!stored_) return;
    constexpr Range usable_step_s{0.02, 1};
    if (!usable_step_s.contains(spec.step_s)) {
      throw InputError(model_.string() +
                       ": a controller needs a model whose step_s is from 0.02 to 1");
    }
    draws_ = std::make_shared<ModelDraws>(
        learn_on_ == "gp" ? std::make_shared<StoredModel>(load_blimp(model_ / gp_model_folder))
                          : stored_,
        /*with_residual=*/learn_on_ != "physics");
  }

  std::shared_ptr<const Task> task() const override {
    return std::make_shared<BlimpTask>(task_, draws_);
  }

  Network network() const override {
    return make_controller(controller_, task_.onboard.steers_position());
  }

  std::map<std::string, Pilot> pilots() const override {
    const Network pid = make_controller({.kind = "pid"}, task_.onboard.steers_position());
    const Policy untuned =
        Policy::from_bytes(export_policy(pid, pid.initial_weights({0, Purpose::weights}), {}));
    const auto idle = [](const Episode& /*episode*/) -> Decide {
      return [] { return Label{Action(axis_count)}; };
    };
    return {{"pid", policy_pilot(untuned)}, {"idle", {idle}}};
  }
  std::string expert() const override { return "pid"; }
  std::string baseline() const override { return "pid"; }

  std::vector<Cell> cells() const override {
    return {{task_.task + (stored_ ? ", predicted" : " on the stand-in"), task()}};
  }

  void draw(const Evidence& evidence, Page& page) const override {
    draw_voyages(evidence, task_.onboard.steers_position(), page);
  }

  const Modelling* modelling() const override { return this; }

  int rounds() const override { return stored_ ? 0 : logging_.rounds; }

  fs::path log_flights(const fs::path& folder, uint64_t seed, int round,
                       const Pilot* pilot) const override {
    return log_stand_in(logging_, task_, folder, seed, round, pilot);
  }

  std::optional<Shortfall> shortfall() const override {
    const std::string missing = stored_ ? find_missing(*stored_, task_.onboard) : "";
    if (missing.empty()) return std::nullopt;
    return Shortfall{model_.string() + ": its logs do not reveal what the task '" + task_.task +
                         "' needs: " + missing,
                     excitation_csv(task_.onboard, logging_.excitation_s)};
  }

  Settings baseline_settings() const override {
    return {{"method", {"search"}, "the baseline"},
            {"controller.kind", {"pid"}, "the baseline"},
            {"rl.imitate_first", {"false"}, "the baseline"}};
  }

 private:
  fs::path model_;
  std::string learn_on_ = "enhanced";
  TaskOptions task_;
  ControllerOptions controller_;
  LoggingOptions logging_;
  std::shared_ptr<const StoredModel> stored_;
  std::shared_ptr<const ModelDraws> draws_;
};

}  // namespace

std::unique_ptr<Robot> make_robot() { return std::make_unique<Blimp>(); }

}  // namespace eyas::blimp
