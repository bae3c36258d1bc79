#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/cli/jobs.h"
#include "eyas/cli/summaries.h"
#include "eyas/cli/verbs.h"
#include "eyas/core/settings.h"
#include "eyas/pipeline/evaluation.h"
#include "eyas/pipeline/records.h"
#include "eyas/pipeline/run_report.h"
#include "eyas/robots/vision.h"

namespace eyas {
namespace {

class Evaluate final : public Verb {
 public:
  std::string name() const override { return "evaluate"; }
  std::string help() const override {
    return "Score a pilot in closed loop, or on labelled images";
  }
  std::vector<Argument> arguments() override {
    return flags_.after(
        {{"PILOT", "A run, a policy.onnx, or ROBOT:NAME for a built-in", &pilot_},
         {"--record", "Write each episode as MCAP too, under --out", &record_},
         {"--images", "A CSV file of labelled images to score on instead", &images_},
         {"--open-loop", "Score the policy's outputs on simulated frames instead", &open_loop_}});
  }

  void run(const Invocation& invocation) override {
    Settings overrides;
    flags_.append_to(overrides);
    overrides = amended(overrides, seeding_worlds(invocation).settings);
    if (record_) {
      if (invocation.out.empty()) throw InputError("--record needs --out, to say where");
      overrides.push_back({"evaluation.record", {"true"}, "--record"});
    }
    const Entrant entrant = Entrant::load(pilot_, invocation.robots, overrides);
    if (open_loop_ || !images_.empty()) return score_outputs(entrant.recipe, invocation);
    const Json metrics = evaluate_pilot(entrant, invocation.out, invocation.progress);

    std::string summary = fmt::format("{:<18}{}\n", "success", format_success(metrics));
    for (const auto& [outcome, count] : metrics["outcomes"].items()) {
      if (outcome != "success" && count > 0)
        summary += fmt::format("{:<18}{}\n", outcome, count.dump());
    }
    for (const std::string& figure : entrant.recipe.robot().task()->figure_names()) {
      summary += fmt::format("{:<18}{:.2f}\n", figure, metrics[figure].get<double>());
    }
    if (metrics.contains("caveat")) summary += metrics["caveat"].get<std::string>() + '\n';
    invocation.finish(metrics, summary);
  }

 private:
  Json score(const Recipe& recipe, const Policy& policy) const {
    if (images_.empty()) return recipe.robot().examine(policy, recipe.evaluation.seed);
    const auto images = vision_of(recipe.robot()).read_labels(images_, Purpose::evaluation);
    return images->score(policy, images->all_rows());
  }

  void score_outputs(const Recipe& recipe, const Invocation& invocation) const {
    if (!fs::exists(pilot_))
      throw InputError("--images and --open-loop need a run or a policy.onnx");
    const Json figures = score(recipe, load_policy(pilot_));
    if (figures.empty()) throw InputError("this policy can only be scored in closed loop");
    const Json metrics = make_record(figures);
    if (!invocation.out.empty()) {
      write_file(RunFolder{make_output_folder(invocation.out, "")}.metrics(), format_json(metrics));
    }
    invocation.finish(metrics, format_figures(std::vector(1, figures)));
  }

  std::string pilot_;
  bool record_ = false;
  std::string images_;
  bool open_loop_ = false;
  WorldFlags flags_;
};

}  // namespace

std::unique_ptr<Verb> make_evaluate_verb() { return std::make_unique<Evaluate>(); }

}  // namespace eyas
