#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"
#include "eyas/pipeline/evaluation.h"
#include "eyas/pipeline/run_report.h"

namespace eyas {
namespace {

class Evaluate final : public Verb {
 public:
  std::string name() const override { return "evaluate"; }
  std::string help() const override { return "Score a pilot in closed loop"; }
  std::vector<Argument> arguments() override {
    return flags_.after({{"PILOT", "A run, a policy.onnx, or ROBOT:NAME for a built-in", &pilot_}});
  }

  void run(const Invocation& invocation) override {
    Settings overrides;
    flags_.append_to(overrides);
    for (Setting setting : invocation.settings) {
      if (setting.key == "seed") setting.key = "evaluation.seed";
      overrides.push_back(setting);
    }
    const Entrant entrant = Entrant::load(pilot_, invocation.robots, overrides);
    if (!invocation.out.empty()) make_output_folder(invocation.out, "");
    const Json metrics = evaluate_pilot(entrant, invocation.out, invocation.progress);

    std::string summary = fmt::format("{:<18}{}\n", "success", format_success(metrics));
    for (const auto& [outcome, count] : metrics["outcomes"].items()) {
      if (outcome != "success" && count > 0)
        summary += fmt::format("{:<18}{}\n", outcome, count.dump());
    }
    for (const std::string& figure : entrant.recipe.robot().task()->figure_names()) {
      summary += fmt::format("{:<18}{:.2f}\n", figure, metrics[figure].get<double>());
    }
    invocation.finish(metrics, summary);
  }

 private:
  std::string pilot_;
  WorldFlags flags_;
};

}  // namespace

std::unique_ptr<Verb> make_evaluate_verb() { return std::make_unique<Evaluate>(); }

}  // namespace eyas
