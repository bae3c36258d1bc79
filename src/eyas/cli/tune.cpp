#include <iostream>

#include <nlohmann/json.hpp>

#include "eyas/cli/jobs.h"
#include "eyas/cli/verbs.h"
#include "eyas/io/output_folder.h"
#include "eyas/pipeline/records.h"

namespace eyas {
namespace {

class Tune final : public Verb {
 public:
  std::string name() const override { return "tune"; }
  std::string help() const override { return "Find controller gains, and print them as YAML"; }
  std::vector<Argument> arguments() override { return {recipe_argument(recipe_)}; }

  void run(const Invocation& invocation) override {
    Recipe recipe = load_recipe(recipe_, invocation);
    recipe.prepare();
    Page page("Eyas: gains for a " + recipe.robot_name);
    const Tuning tuning = recipe.robot().tune(page);
    page.preformatted("The gains", tuning.yaml);

    Json metrics = make_record({{"yaml", tuning.yaml}});
    metrics.update(Json(tuning.figures));
    const OutputFolder folder(invocation.out, "tune", {"report.html", "metrics.json"});
    const RunFolder results{folder.path()};
    write_file(results.report(), page.html());
    write_file(results.metrics(), format_json(metrics));
    std::cerr << "The steps are plotted in " << results.report().string() << '\n';
    invocation.finish(metrics, tuning.yaml);
  }

 private:
  std::string recipe_;
};

}  // namespace

std::unique_ptr<Verb> make_tune_verb() { return std::make_unique<Tune>(); }

}  // namespace eyas
